"""The rule for a range, on made-up studies."""

from dataclasses import replace

import pytest

import refdist
from refdist.library import Library
from refdist.library.ranges import ranges
from tests.support.documents import DROP, document, reference, write, write_config

PUBLICATIONS = [
    {"citation": "Old", "study": "Twice"},
    {"citation": "New", "study": "Twice", "supersedes": ["Old"]},
    {"citation": "Aside", "study": "Twice"},
]


def row(citation, value, statistic="pooled", **changes):
    return reference(citation=citation, value=value, statistic=statistic, **changes)


def part(value, **scope):
    return {"population": f"a part at {value}", "value": value} | ({"scope": scope} if scope else {})


def paused(citation, *bands):
    return row(citation, DROP, breakdown=[part(value, idleSeconds=ends) for value, *ends in bands])


A, B = row("A", 0.5), row("B", 0.7)
BOTH = "50% to 70% across 2 studies"
CASES = {
    "no rows": ([reference(metric="retryShare")], []),
    "one study": ([A], ["50% in one study"]),
    "the ends of three": ([B, row("C", 0.6), A], ["50% to 70% across 3 studies"]),
    "equal figures": ([A, row("B", 0.5)], ["50% across 2 studies"]),
    "another statistic": ([A, B, row("C", 0.9, "median")], [BOTH]),
    "the commonest statistic": ([row("A", 0.5, "mean"), row("B", 0.7, "mean"), row("C", 0.9)], [BOTH]),
    "a tie goes to the usual one": ([row("B", 0.7, "mean"), A], ["50% in one study"]),
    "unstated statistics": ([row("A", 0.5, DROP), row("B", 0.7, DROP)], ["50% in one study"]),
    "over people": (
        [row("A", 0.5, "median"), row("B", 0.7, "median"), row("C", 0.9, "median", over="developer")],
        [BOTH],
    ),
    "a study once": ([A, row("New", 0.7, measuredAt="2026-06"), row("Aside", 0.9)], [BOTH]),
    "superseded": ([A, row("Old", 0.9, p10=0.1, p90=1), row("New", 0.7, p10=0.1, p90=1)], [BOTH]),
    "an old release alone": ([A, row("Old", 0.7), row("New", 0.1, metric="retryShare")], [BOTH]),
    "a part is no whole": ([A, B | {"breakdown": [part(0.9)]}], [BOTH]),
    "only parts": ([row("A", DROP, breakdown=[part(0.5), part(0.9)])], ["50% in one study"]),
    "agents": (
        [A, B | {"breakdown": [part(0.1, agent="aider"), part(0.9, agent="codex")]}],
        [BOTH, "10% to 90% across 2 agents in one study"],
    ),
    "one agent": ([A | {"scope": {"agent": "codex"}}], ["50% for one agent in one study"]),
    "pauses that start alike": (
        [
            paused("A", (0.1, 3600, 7200), (0.7, 300, 900), (0.9, 10, 60)),
            paused("B", (0.5, 300, 1800), (0, 3600, 9000)),
        ],
        [BOTH, "0% to 10% across 2 studies"],
    ),
    "sizes are no rivals": (
        [A | {"scope": {"promptTokens": [8, 15]}, "breakdown": [part(0.9, promptTokens=[16, 31])]}, B],
        ["50% in one study"],
    ),
    "like sizes": ([each | {"scope": {"promptTokens": [8, 15]}} for each in (A, B)], [BOTH]),
    "other pauses": (
        [paused("A", (0.1, 900, 1800)), paused("B", (0.9, 10, 60))],
        ["90% in one study", "10% in one study"],
    ),
}


@pytest.fixture
def found(tmp_path):
    def find(references, added=()):
        write(tmp_path / "base.json", document(*references, publications=PUBLICATIONS))
        write(tmp_path / "own.json", document(*added or [reference(metric="otherShare")]))
        write_config(tmp_path, "base.json", "own.json")
        base, own = (each for each in refdist.load_library(tmp_path).sets if not each.built_in)
        return ranges(Library([replace(base, built_in=True), own]).rows_for("cachedShare"))

    return find


@pytest.mark.parametrize(("references", "expected"), CASES.values(), ids=CASES)
def test_a_range_is_over_like_rows(found, references, expected):
    assert [f"{each.shown} {each.extent}" for each in found(references)] == expected


def test_an_added_figure_stands_apart_and_marked(found):
    said = [(each.shown, each.mark) for each in found([A, B], [row("Ours", 0.99, measuredAt="2026-11")])]
    assert said == [("50% to 70%", None), ("99%", "added by this site's owner")]
