"""The scripts and styles of refdist/web, in a folder named after their content.

Modules load on first use, so a tab that was opened before a release asks for them after it. It then
finds none, rather than newer ones that do not fit those it has.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

WEB_FOLDER = Path(__file__).parent.parent / "web"
TERMINAL_FOLDER = WEB_FOLDER / "host" / "terminal"
# In the order of the cascade. The profile loads its own.
STYLES = (
    "theme",
    "references",
    "rows",
    "plots",
    "comparison",
    "entry",
    "toolbar",
    "inputs",
    "logs",
    "figures",
    "periods",
    "home",
    "library",
)


@dataclass(frozen=True)
class Web:
    folder: str
    files: dict[str, str]
    """By path in the site."""

    @property
    def styles(self) -> list[str]:
        """Those that every page has."""
        return [f"{self.folder}/ui/css/{name}.css" for name in STYLES]

    @property
    def script(self) -> str:
        """The one that every page runs."""
        return f"{self.folder}/ui/site.js"


def web_assets(generated: Mapping[str, str]) -> Web:
    """`generated` holds the files that the scripts load and the build makes, by name."""
    # Editors and macOS leave dot-files with the same endings.
    paths = (path for path in WEB_FOLDER.rglob("[!.]*") if path.suffix in (".js", ".css", ".json"))
    files = {
        path.relative_to(WEB_FOLDER).as_posix(): path.read_text("utf-8")
        for path in paths
        if TERMINAL_FOLDER not in path.parents
    }
    ordered = sorted({**files, **generated}.items())
    digest = sha256("\0".join(part for entry in ordered for part in entry).encode()).hexdigest()
    folder = f"assets/web-{digest[:12]}"
    return Web(folder, {f"{folder}/{name}": content for name, content in ordered})
