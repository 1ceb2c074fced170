"""Fits the generated files together with the pages that are written in docs/."""

from collections.abc import Mapping
from pathlib import Path

from refdist.base.problems import RefdistError
from refdist.render.manual import with_agent_tables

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


def completed_pages(docs: Path) -> dict[str, str]:
    """The written pages that ask for a table of agents, with it filled in."""
    pages = {}
    for path in sorted(filter(Path.is_file, docs.rglob("*.md"))):
        written = path.read_text("utf-8-sig", errors="replace")
        if (completed := with_agent_tables(written)) != written:
            pages[path.relative_to(docs).as_posix()] = completed
    return pages
