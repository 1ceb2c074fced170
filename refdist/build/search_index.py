"""Puts our own text for the generated pages into the theme's search index."""

import html
import json
from collections.abc import Collection, Mapping
from pathlib import Path

INDEX_PATH = "search/search_index.json"


def index_generated_pages(site: Path, paths: Collection[str], texts: Mapping[str, str]) -> None:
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
            # The theme shows both as HTML, and matches words without decoding entities.
            title = html.escape(html.unescape(entry["title"]), quote=False)
            text = html.escape(texts.get(address, ""), quote=False)
            entries.append(entry | {"title": title, "text": f"<p>{text}</p>"})
    file.write_text(json.dumps(index | {"docs": entries}, separators=(",", ":")), "utf-8")
