"""Keeps the price list between runs: importing its package takes longer than reading most logs."""

import json
import os
import sys
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from refdist.render import prices

USUAL_CACHES = {"darwin": "Library/Caches", "win32": "AppData/Local"}


def cached_prices() -> Any:
    try:
        path = _cache_folder() / "refdist" / "prices"
    except RuntimeError:  # The user has no home.
        return json.loads(prices.price_list())
    with suppress(OSError, ValueError):
        seal, content = path.read_text("utf-8").split("\n", 1)
        if seal == _seal(content):
            return json.loads(content)
    content = prices.price_list()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{_seal(content)}\n{content}", "utf-8")
    return json.loads(content)


def _cache_folder() -> Path:
    chosen = Path(os.environ.get("XDG_CACHE_HOME", ""))
    return chosen if chosen.is_absolute() else Path.home() / USUAL_CACHES.get(sys.platform, ".cache")


def _seal(content: str) -> str:
    """It breaks when the package, the code that converts it or the kept copy changes."""
    maker = version(prices.PACKAGE).encode() + Path(prices.__file__).read_bytes()
    return sha256(maker + content.encode()).hexdigest()
