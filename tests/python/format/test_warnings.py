import re

import pytest

from tests.support.documents import DROP, document, reference

CHECKABLE = {"verifyAt": "https://example.org/study", "locator": "Table 1", "asPrinted": "91%"}
PART = {"population": "Codex", "value": 0.5, "asPrinted": "50%", "scope": {"agent": "codex"}}
PAIR = [PART, PART | {"population": "Codex, paid"}]
MAPPING = {"citation": "example  2026", "tool": "replay-context", "buckets": {}, "reason": "one"}
LOOKALIKE = {"id": "cachedShares", "title": "Shares", "unit": "share"}


def one(**changes):
    return document(reference(**CHECKABLE | changes))


WARNED = {
    "misspelt metric": (one(metric="cacheShare"), "references[0].metric", '"cachedShare"'),
    "described lookalike": (one() | {"metrics": [LOOKALIKE]}, "metrics[0].id", '"cachedShare"'),
    "misspelt own metric": (
        one(metric="retryShar") | {"metrics": [LOOKALIKE | {"id": "retryShare"}]},
        "references[0].metric",
        '"retryShare"',
    ),
    "unknown relative": (
        one() | {"metrics": [LOOKALIKE | {"related": ["cachedShare", "nothing"]}]},
        "metrics[0].related",
        "nothing",
    ),
    "citation": (one() | {"mappings": [MAPPING | {"citation": "x"}]}, "mappings[0].citation", "never used"),
    "bucket": (one() | {"mappings": [MAPPING | {"buckets": {"x": []}}]}, "mappings[0].buckets", '"x"'),
    "rest": (one() | {"mappings": [MAPPING | {"rest": "x"}]}, "mappings[0].rest", '"x"'),
    "link": (one(verifyAt=DROP), "references[0]", "no link."),
    "place": (one(locator=DROP, asPrinted=DROP), "references[0]", "no locator, no asPrinted."),
    "part": (one(breakdown=[PART | {"asPrinted": None}]), "references[0].breakdown[0]", "no asPrinted."),
    "one scope twice": (one(breakdown=PAIR), "references[0].breakdown[1]", "swap"),
    "removal": (one(citation="arXiv:2606.30560"), "references[0]", "cachedShare/arxiv-2606-30560--codex"),
}
QUIET = {
    "checkable": one(breakdown=[PART]),
    "linked by its citation": one(verifyAt=DROP, citation="arXiv:2601.01234"),
    "new metric": one(metric="retryShare"),
    "meant lookalike": one() | {"metrics": [LOOKALIKE | {"related": ["cachedShare"]}]},
    "mapping": one() | {"mappings": [MAPPING | {"rest": "cachedShare"}]},
    "told apart": one(breakdown=[PART, PART | {"id": "paid"}]),
}


@pytest.mark.parametrize("case", WARNED)
def test_a_likely_slip_gets_one_warning(adding, case):
    content, place, words = WARNED[case]
    [warning] = adding(content).warnings
    assert warning.file.endswith("set0.json") and warning.place == place and words in str(warning)


@pytest.mark.parametrize("case", QUIET)
def test_a_sound_set_gets_none(adding, case):
    assert adding(QUIET[case]).warnings == ()


def test_the_suggested_ids_keep_the_addresses(adding):
    before = adding(one(breakdown=PAIR))
    ids = re.findall(r'"(codex[^"]*)"', before.warnings[0].remedy)
    after = adding(one(breakdown=[part | {"id": each} for part, each in zip(PAIR, ids, strict=True)]))
    assert [row.id for row in after.rows] == [row.id for row in before.rows] and not after.warnings


def test_a_replacement_knows_what_it_removes(adding, library):
    merged = adding(one(citation="arXiv:2606.30560", breakdown=[PART]))
    removed = [gone.id for row in merged.rows for gone in row.removed]
    assert removed == ["cachedShare/arxiv-2606-30560--claude-code"]
