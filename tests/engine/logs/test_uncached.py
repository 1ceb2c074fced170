"""Uncached tokens by part, and what re-sending cost, against arithmetic done by hand."""

import random

import pytest

from tests.engine.logs.rows import Claude
from tests.engine.logs.story import STORY

OPUS, HAIKU = "claude-opus-4-7", "claude-haiku-4-5"
main = Claude()


def call(at, prompt=1200, cached=100, model=OPUS, **fields):
    return main.call(at, prompt, cached, model=model, **fields)


def tokens(reading):
    return {part: own["tokens"] for part, own in reading["uncached"].items() if own["tokens"]}


# Each follows a call at second 10 with a prompt of 1,000 tokens, none of them cached.
AFTER_THE_OPENING = {
    "only growth": ([call(20, cached=1000)], {"new": 200}),
    "less uncached than growth": ([call(20, cached=1150)], {"new": 50}),
    "a prompt that shrank": ([call(20, 800)], {"other": 700}),
    "just under five minutes": ([call(309.999)], {"new": 200, "other": 900}),
    "five minutes": ([call(310)], {"new": 200, "pause": 900}),
    "a pause that loses nothing": ([call(9000, cached=1000)], {"new": 200}),
    "from the last output": (
        [call(200, 1000, 0, id="msg-s1-10"), call(400)],
        {"new": 200, "other": 900},
    ),
    "to the first output": ([call(300, id="long"), call(400, id="long")], {"new": 200, "other": 900}),
    "a switch before a pause": ([call(900, model=HAIKU)], {"new": 200, "modelSwitch": 900}),
    "a compaction before both": ([main.compaction(15), call(900, 400, model=HAIKU)], {"compaction": 300}),
    "a compaction counts once": (
        [main.compaction(15), call(20, 400), call(30, 450)],
        {"compaction": 300, "new": 50, "other": 300},
    ),
}


@pytest.mark.parametrize("case", AFTER_THE_OPENING)
def test_part(read_logs, case):
    rows, expected = AFTER_THE_OPENING[case]
    assert tokens(read_logs([main.user(0), call(10, 1000, 0), *rows])) == {"opening": 1000, **expected}


def test_a_subagent_opens_its_own_thread(analyse):
    assert analyse(STORY)["reading"]["uncached"] == {
        "opening": {"tokens": 1000 + 500 + 2400, "calls": 3},
        "new": {"tokens": 500 + 500 + 400 + 200 + 200 + 1000, "calls": 6},
        "compaction": {"tokens": 600, "calls": 1},
        "modelSwitch": {"tokens": 2140, "calls": 1},
        "pause": {"tokens": 0, "calls": 0},
        "other": {"tokens": 200, "calls": 1},
        "unplaced": {"tokens": 0},
    }


def test_what_the_parts_and_the_resending_cost(read_logs):
    """A million tokens cost $5 as input, $6.25 or $10 to write, $0.50 to read and $25 as output."""
    usage = {
        "input_tokens": 500,
        "cache_creation_input_tokens": 600,
        "cache_creation": {"ephemeral_1h_input_tokens": 600},
        "cache_read_input_tokens": 100,
        "output_tokens": 10,
    }
    reading = read_logs([main.user(0), call(10, 1000, 0), main.user(900), call(910, usage=usage)])
    each = (500 * 5 + 600 * 10) / 1100
    costs = {part: own["costUsd"] * 1e6 for part, own in reading["uncached"].items() if own["costUsd"]}
    assert costs == pytest.approx({"opening": 6250, "new": 200 * each, "pause": 900 * each})
    saved = 600 * (6.25 - 0.5) + 300 * (5 - 0.5)
    whole = 1600 * 6.25 + 500 * 5 + 100 * 0.5 + 20 * 25
    assert reading["figures"]["resentCostShare"]["value"] == pytest.approx(saved / whole)
    assert reading["figures"]["resentTokenShare"]["value"] == pytest.approx(900 / 2100)


def test_what_is_resent_within_a_turn_is_in_neither_share(read_logs):
    figures = read_logs([main.user(0), call(10, 1000, 0), call(900)])["figures"]
    assert figures["resentTokenShare"]["value"] == figures["resentCostShare"]["value"] == 0


def random_thread(rng, thread):
    at = 0
    for _ in range(rng.randrange(1, 40)):
        at += rng.choice([3, 30, 400, 90_000])
        prompt = rng.randrange(1, 9000)
        bare = {"usage": {"input_tokens": prompt, "output_tokens": 5}} if rng.random() < 0.1 else {}
        yield from rng.choice([[], [], [thread.user(at - 1)], [thread.compaction(at - 1)]])
        yield thread.call(at, prompt, rng.randint(0, prompt), model=rng.choice([OPUS, OPUS, HAIKU]), **bare)


@pytest.mark.parametrize("seed", range(12))
def test_the_parts_add_up(analyse, seed):
    rng = random.Random(seed)
    threads = [Claude("a"), Claude("a", "sub"), Claude("b")]
    files = {f"{thread.name}.jsonl": list(random_thread(rng, thread)) for thread in threads}
    chosen = [{}, {"model": OPUS}, {"from": "2026-09-02"}][seed % 3]
    reading = analyse(files, filter=chosen)["reading"]
    totals, parts = reading["totals"], tokens(reading).values()
    assert sum(parts) == totals["promptTokens"] - totals["cachedTokens"]
    assert min(parts) > 0
    shares = [reading["figures"][share]["value"] for share in ("prefixCostShare", "outputCostShare")]
    cost = sum(part["costUsd"] for part in reading["uncached"].values())
    assert cost == pytest.approx(totals["costUsd"] * (1 - sum(shares)))
    assert sum(reading["costByModel"].values()) == pytest.approx(totals["costUsd"])
