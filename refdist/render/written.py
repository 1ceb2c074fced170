"""Fits the generated files together with the pages that are written in docs/."""

from collections.abc import Mapping
from pathlib import Path

from refdist.base.problems import RefdistError
from refdist.library import Library
from refdist.render.manual import with_agent_tables, with_unrepeatable_table

EVIDENCE_COUNT = "<!-- figures with evidence -->"
# Files in docs/ that take the place of a generated one.
OWNERS_FILES = {"index.md": "index.md", "README.md": "index.md", "feed.xml": "feed.xml"}


def fitting_beside(docs: Path, generated: Mapping[str, str]) -> dict[str, str]:
    """The generated files, less those that the site's owner has replaced."""
    replaced = {path for own, path in OWNERS_FILES.items() if (docs / own).exists()}
    kept = {path: content for path, content in generated.items() if path not in replaced}
    for path in kept:
        # A site generator would let one silently replace the other.
        for twin in {path, path.replace("/index.md", ".md")}:
            if (docs / twin).exists():
                raise RefdistError(f"docs/{twin} has the address of a generated page. Rename it.")
    return kept


def completed_pages(docs: Path, library: Library) -> dict[str, str]:
    """The written pages that ask for a table or a count, with it filled in."""
    with_evidence = sum(1 for row in library.rows if row.reference.evidence)
    count = f"{with_evidence} of {len(library.rows)} figures"
    pages = {}
    for path in sorted(filter(Path.is_file, docs.rglob("*.md"))):
        written = path.read_text("utf-8-sig", errors="replace")
        with_tables = with_unrepeatable_table(with_agent_tables(written), library)
        if (completed := with_tables.replace(EVIDENCE_COUNT, count)) != written:
            pages[path.relative_to(docs).as_posix()] = completed
    return pages
