"""Puts our own text for the generated pages into the theme's search index."""

import json
from collections.abc import Mapping
from pathlib import Path

from refdist.render.search import SearchText, with_search_texts

INDEX_PATH = "search/search_index.json"


def index_generated_pages(site: Path, texts: Mapping[str, SearchText]) -> None:
    file = site / INDEX_PATH
    if file.exists():
        index = json.loads(file.read_bytes())
        index["docs"] = with_search_texts(index["docs"], texts)
        file.write_text(json.dumps(index, separators=(",", ":")), "utf-8")
