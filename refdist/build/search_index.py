"""Puts our own text for the generated pages into the theme's search index."""

import html
import json
from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from refdist.render.search import SearchText

INDEX_PATH = "search/search_index.json"


def index_generated_pages(site: Path, paths: Collection[str], texts: Mapping[str, SearchText]) -> None:
    """Each page among `paths` is left with one entry: its title, and its text if it has one.

    Marking up the pages would not do: the theme's indexer ends an exclusion at the first closing
    tag of the same name, and lets controls and bare figures through.
    """
    file = site / INDEX_PATH
    if not file.exists():
        return
    index = json.loads(file.read_bytes())
    entries = []
    for entry in index["docs"]:
        address, _, section = entry["location"].partition("#")
        if f"{address}index.md" not in paths:
            entries.append(entry)
        elif not section:
            entries.append(_rewritten(entry, texts.get(address, SearchText())))
    file.write_text(json.dumps(index | {"docs": entries}, separators=(",", ":")), "utf-8")


def _rewritten(entry: dict[str, Any], text: SearchText) -> dict[str, Any]:
    # The theme shows each as HTML, and matches words without decoding entities.
    escape = partial(html.escape, quote=False)
    return {
        "location": entry["location"],
        "title": escape(html.unescape(entry["title"])),
        "text": f"<p>{escape(text.snippet)}</p>",
        "boost": entry.get("boost", 1) * text.weight,
        **({"tags": list(map(escape, text.other_names))} if text.other_names else {}),
    }
