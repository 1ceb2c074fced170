"""Keeps the price list between runs: importing its package takes longer than reading most logs."""

import json
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from refdist.render import prices


def cached_prices() -> Any:
    path = user_cache_path("refdist", appauthor=False, opinion=False) / "prices"
    with suppress(OSError, ValueError):
        seal, content = path.read_text("utf-8").split("\n", 1)
        if seal == _seal(content):
            return json.loads(content)
    content = prices.price_list()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{_seal(content)}\n{content}", "utf-8")
    return json.loads(content)


def _seal(content: str) -> str:
    """A hash that changes with the price package, with the code that converts it and with the kept copy."""
    maker = version(prices.PACKAGE).encode() + Path(prices.__file__).read_bytes()
    return sha256(maker + content.encode()).hexdigest()
