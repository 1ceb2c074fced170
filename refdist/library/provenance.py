"""How a figure came to be here, in words."""

from refdist.format.models import Reference


def flags(reference: Reference) -> list[str]:
    notes_only = ["from third-party notes only"] if reference.read_from == "notes" else []
    return notes_only + (["our arithmetic"] if reference.derivation else [])
