"""How a figure came to be here, in words. None of them claims more than the reference states."""

from refdist.format.models import Reference

# "Material", because a publisher's repository or site may be all that was opened of a paper.
READ_IN = {
    "publisher": "the publisher's own material",
    "copy": "a third party's copy",
    "notes": "third-party notes, not in the publication itself",
}


def flags(reference: Reference) -> list[str]:
    notes_only = ["from third-party notes only"] if reference.read_from == "notes" else []
    return notes_only + (["our arithmetic"] if reference.derivation else [])


def what_was_opened(reference: Reference) -> str:
    return (reference.opened or READ_IN.get(reference.read_from or "", "")).strip().rstrip(".")


def described(reference: Reference) -> str:
    """What was opened, and what is only reported. It names no place, so that figures can share it."""
    opened = what_was_opened(reference)
    read = f"Read in {opened}" if opened else "What was opened is not stated"
    if reference.read_from == "notes":
        reported = "the figure and its place are" if reference.locator else "the figure is"
        return f"{read}; {reported} only reported."
    if reference.locator and reference.locator_reported:
        return f"{read}; the place cited is only reported."
    return f"{read}."
