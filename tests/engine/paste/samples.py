"""The sample pastes, and the values worked out for them."""

import json
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "fixtures" / "paste"
ALL_CASES = json.loads((FOLDER / "cases.json").read_text(encoding="utf-8"))
CASES = [case for case in ALL_CASES if not case["format"].endswith("-log")]


def sample(name):
    return (FOLDER / name).read_text(encoding="utf-8")


def edited(name, old, new):
    assert old in sample(name)
    return sample(name).replace(old, new)


def values(reading):
    return {metric: figure["value"] for metric, figure in reading["figures"].items()}


def cached_share(reading):
    return values(reading).get("cachedShare")
