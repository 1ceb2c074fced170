"""Everything that refdist keeps. `refdist privacy` and the privacy page both print this list,
and a test fails if anything else is written."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Kept:
    place: Literal["disk", "sessionStorage", "localStorage"]
    name: str
    """A path, from the project folder if it names no other start, or a storage key; * stands for any text."""
    holds: str
    until: str


KEPT = (
    Kept(
        "sessionStorage",
        "refdist.figures.v1",
        "The figures derived from what you gave, or from a link that you opened, with their period, "
        "filters and cautions, and how you arranged the profile, so that they follow you between pages. "
        "A new tab starts empty. Never the pasted text, a file name, a path or an id.",
        "You close the tab, or press “Clear my figures”.",
    ),
    Kept(
        "localStorage",
        "*.__palette",
        "The colour scheme, light or dark. The theme writes it.",
        "You clear the site's data in the browser.",
    ),
    Kept(
        "disk",
        ".refdist/sets/*.json",
        "Each fetched set, byte for byte, readable by its owner only.",
        "You replace the set, or run refdist remove.",
    ),
    Kept(
        "disk",
        ".refdist/manifest.json",
        "Each stored set's name, SHA-256, fetch time and origin, without credentials, query or folder.",
        "You delete .refdist.",
    ),
    Kept(
        "disk",
        ".refdist/.git*",
        "Two fixed files that stop git from converting line endings and from tracking the lock.",
        "You delete .refdist.",
    ),
    Kept("disk", ".refdist/lock", "Nothing. It makes updates take turns.", "You delete .refdist."),
    Kept(
        "disk",
        ".refdist/*.tmp",
        "A file that is being written.",
        "The write ends or, if it was killed, the next update.",
    ),
    Kept(
        "disk",
        "site/*",
        "The built site and a list of its files, here or in the folder given with -d. "
        "build and serve also use a folder in the system's temporary folder while they run.",
        "The next build, or you delete it.",
    ),
    Kept("disk", "site/.refdist-lock", "Nothing. It makes builds take turns.", "You delete the site."),
    Kept(
        "disk",
        "site/.refdist-new/*",
        "The new site, while it takes the old one's place.",
        "The build ends or, if it was killed, the next build.",
    ),
    Kept(
        "disk",
        "~/.cache/refdist/prices",
        "The public price list, so that refdist compare starts sooner. Nothing of yours. It follows "
        "XDG_CACHE_HOME; macOS has it under ~/Library/Caches, and Windows under AppData/Local.",
        "You delete it.",
    ),
    Kept(
        "disk",
        "$TMPDIR/refdist-compare-*",
        "While refdist compare runs, readable by its owner only: links to what Deno may read, Deno's "
        "cache of refdist's scripts, and piped input.",
        "The command ends or, if it was killed outright, you delete it.",
    ),
)
