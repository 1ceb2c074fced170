import json
from datetime import UTC, datetime

import pytest

from refdist import Refused, load_document, load_file
from tests.support.documents import DROP, document, reference

NOW = datetime(2026, 12, 1, tzinfo=UTC)
PART = {"population": "part", "value": 0.5}
MAPPING = {"citation": "Example 2026", "tool": "replay-context", "buckets": {"a": ["user"]}, "reason": "why"}
OF_LOGS = MAPPING | {"tool": "agent-logs", "buckets": {"a": ["result"]}}
METRIC = {"id": "cachedShare", "title": "Cached", "unit": "share"}


def one(**changes):
    return document(reference(**changes))


def problems(content):
    try:
        load_document(
            content if isinstance(content, str | bytes) else json.dumps(content), name="set.json", now=NOW
        )
    except Refused as refusal:
        return refusal.problems
    return ()


def nested(levels):
    return '{"a":' * levels + "1" + "}" * levels


def many(count):
    return document(*(reference(citation=f"c{index}") for index in range(count)))


# name: (document, place, words of the message)
REFUSED = {
    "no population": (one(population=DROP), "references[0].population", "missing"),
    "blank population": (one(population="  "), "references[0].population", "blank"),
    "invisible population": (one(population="\u200b"), "references[0].population", "blank"),
    "no citation": (one(citation=DROP), "references[0].citation", "missing"),
    "blank citation": (one(citation=""), "references[0].citation", "blank"),
    "no date": (one(measuredAt=DROP), "references[0].measuredAt", "missing"),
    "blank date": (one(measuredAt=""), "references[0].measuredAt", "YYYY-MM"),
    "month 13": (one(measuredAt="2025-13"), "references[0].measuredAt", "YYYY-MM"),
    "no version": (document(version=DROP), "version", "missing"),
    "no source": (document(source=DROP), "source", "missing"),
    "other schema": (document(schema="refdist.reference.v2"), "schema", "refdist.reference.v1"),
    "no value": (one(value=DROP), "references[0].value", "missing"),
    "orphan percentile": (
        one(value=DROP, p10=0.1, breakdown=[PART]),
        "references[0].value",
        "never be shown",
    ),
    "part without population": (
        one(breakdown=[{"value": 0.5}]),
        "references[0].breakdown[0].population",
        "missing",
    ),
    "verdict": (one(verdict="within"), "references[0].verdict", "never declared"),
    "null VERDICT": (document(VERDICT=None), "VERDICT", "never declared"),
    "deep band": (
        one(breakdown=[PART | {"scope": {"Band": 1}}]),
        "references[0].breakdown[0].scope.Band",
        "never declared",
    ),
    "status as a bucket": (
        document(mappings=[MAPPING | {"buckets": {"status": []}}]),
        "mappings[0].buckets.status",
        "never declared",
    ),
    "typicalRange": (one(typicalRange=[0, 1]), "references[0].typicalRange", "never declared"),
    "misspelt key": (one(locater="p. 3"), "references[0].locater", '"locator"'),
    "misspelt scope key": (one(scope={"minturns": 2}), "references[0].scope.minturns", '"minTurns"'),
    "snake case key": (one(as_printed="91%"), "references[0].as_printed", '"asPrinted"'),
    "median": (one(median=0.5), "references[0].median", '"statistic": "median"'),
    "key from the future": (one(p42=0.5), "references[0].p42", "a newer refdist may know it"),
    "two medians": (one(statistic="median", p50=0.5), "references[0].p50", "must agree"),
    "p50 out of order": (one(p25=0.6, p50=0.5), "references[0].p50", "out of order"),
    "p99.9 out of order": (one(p99=0.6, **{"p99.9": 0.5}), "references[0].p99.9", "out of order"),
    "min above max": (one(min=0.6, max=0.5), "references[0].max", "out of order"),
    "max over 1": (one(max=2), "references[0].max", "between 0 and 1"),
    "mean above max": (one(statistic="mean", max=0.9), "references[0].value", "between min and max"),
    "empty sample": (one(n=0), "references[0].n", "at least one"),
    "bad breakdown id": (one(breakdown=[PART | {"id": "A b"}]), "references[0].breakdown[0].id", "hyphens"),
    "one id twice": (one(breakdown=[PART | {"id": "a"}] * 2), "references[0].breakdown[1].id", "same id"),
    "percentage": (one(value=91), "references[0].value", "0.91 for 91%"),
    "mean over 1": (one(mean=1.01), "references[0].mean", "between 0 and 1"),
    "percentile over 1": (one(p99=2), "references[0].p99", "between 0 and 1"),
    "part over 1": (
        one(breakdown=[PART | {"value": 2}]),
        "references[0].breakdown[0].value",
        "between 0 and 1",
    ),
    "negative": (one(unit="usd", value=-1), "references[0].value", "negative"),
    "enormous": (one(unit="count", value=1e16), "references[0].value", "10^15"),
    "5000 digits": (json.dumps(one()).replace("0.91", "9" * 5000), "references[0].value", "finite"),
    "NaN": (one(value=float("nan")), "references[0].value", "finite"),
    "infinity": (one(p90=float("inf")), "references[0].p90", "finite"),
    "boolean": (one(value=True), "references[0].value", "not a number"),
    "quoted number": (one(value="0.5"), "references[0].value", "not a number"),
    "unknown unit": (one(unit="percent"), "references[0].unit", "'share'"),
    "bad id": (one(metric="../x"), "references[0].metric", "metric id"),
    "bad agent": (one(scope={"agent": "Claude Code"}), "references[0].scope.agent", "kebab"),
    "disorder": (one(p10=0.6, p90=0.5), "references[0].p90", "out of order"),
    "median below": (one(statistic="median", p25=0.95), "references[0].value", "median lies outside"),
    "median above": (one(statistic="median", p75=0.9), "references[0].p75", "median lies outside"),
    "inherited median": (
        one(statistic="median", breakdown=[PART | {"p10": 0.6}]),
        "references[0].breakdown[0].value",
        "median",
    ),
    "next month": (one(measuredAt="2027-01"), "references[0].measuredAt", "future"),
    "part next month": (
        one(breakdown=[PART | {"measuredAt": "2027-01"}]),
        "references[0].breakdown[0].measuredAt",
        "future",
    ),
    "ends before it starts": (one(measuredFrom="2026-06"), "references[0].measuredAt", "before measuredFrom"),
    "part starts late": (
        one(breakdown=[PART | {"measuredFrom": "2026-06"}]),
        "references[0].breakdown[0].measuredAt",
        "before",
    ),
    "empty pause": (one(scope={"idleSeconds": [60, 60]}), "references[0].scope.idleSeconds", "end after"),
    "bad fetch date": (document(fetchedAt="2026-02-30"), "fetchedAt", "not a date"),
    "duplicate": (
        document(reference(), reference(citation=" EXAMPLE  2026")),
        "references[1]",
        "references[0]",
    ),
    "metric twice": (document(metrics=[METRIC, METRIC]), "metrics[1]", "duplicate"),
    "publication twice": (
        document(publications=[{"citation": "a"}, {"citation": "A"}]),
        "publications[1]",
        "duplicate",
    ),
    "mapping twice": (document(mappings=[MAPPING, MAPPING]), "mappings[1]", "duplicate"),
    "row twice": (
        document(mappings=[MAPPING | {"undecided": {"b": ["User"]}}]),
        "mappings[0].undecided.b",
        "twice",
    ),
    "unknown part": (
        document(mappings=[OF_LOGS | {"buckets": {"a": ["Result"]}}]),
        "mappings[0].buckets.a",
        "no such part",
    ),
    "part twice": (document(mappings=[OF_LOGS | {"outside": ["result"]}]), "mappings[0].outside", "twice"),
    "the rest of logs": (document(mappings=[OF_LOGS | {"rest": "b"}]), "mappings[0].rest", "context report"),
    "backward size": (
        one(scope={"promptTokens": [9, 8]}),
        "references[0].scope.promptTokens",
        "must end after",
    ),
    "part of a token": (
        one(scope={"promptTokens": [1, 8.5]}),
        "references[0].scope.promptTokens[1]",
        "whole",
    ),
    "size of three": (one(scope={"promptTokens": [1, 2, 3]}), "references[0].scope.promptTokens", "too long"),
    "two units": (
        document(reference(), reference(citation="b", unit="ratio")),
        "references[1].unit",
        '"share"',
    ),
    "described unit": (document(metrics=[METRIC | {"unit": "usd"}]), "references[0].unit", '"usd"'),
    "letter case": (document(reference(), reference(metric="cachedshare")), "references[1]", "letter case"),
    "repeated key": (
        json.dumps(one()).replace('"unit"', '"value": 0.2, "unit"'),
        "references[0].value",
        "repeated",
    ),
    "escape code": (one(note="a\x1b[2Jb"), "references[0].note", "U+001B"),
    "8-bit escape code": (one(note="a\x9bb"), "references[0].note", "U+009B"),
    "space in a link": (one(verifyAt="https://example.org/a b"), "references[0].verifyAt", "spaces"),
    "backslash in a link": (one(verifyAt="https://a.org\\b.org"), "references[0].verifyAt", "https"),
    "bad dates, reported once": (
        one(measuredFrom="2026-06", breakdown=[PART]),
        "references[0].measuredAt",
        "before",
    ),
    "line break": (one(note="a\nb"), "references[0].note", "U+000A"),
    "reordering mark": (one(note="a\u202eb"), "references[0].note", "U+202E"),
    "half a pair": (one(note="\ud800"), "references[0].note", "U+D800"),
    "http": (one(verifyAt="http://example.org"), "references[0].verifyAt", "https"),
    "no host": (one(verifyAt="https:///x"), "references[0].verifyAt", "https"),
    "credentials": (one(verifyAt="https://a:b@example.org"), "references[0].verifyAt", "credentials"),
    "script link": (
        document(publications=[{"citation": "a", "url": "javascript:x"}]),
        "publications[0].url",
        "https",
    ),
    "over 8 MiB": (json.dumps(one()).ljust(8 * 2**20 + 1), "", "8 MiB"),
    "20,001 references": (many(20_001), "references", "20,000"),
    "a million values": ("[" + "0," * 1_000_000 + "0]", "", "1,000,000"),
    "33 levels": (nested(33), "", "nesting"),
    "200,000 levels": ("[" * 200_000, "", "nesting"),
    "a comparison": ({"schema": "refdist.comparison.v1", "verdict": 1}, "schema", "saved comparison"),
    "empty": (" \n", "", "empty"),
    "HTML": ("<!doctype html>", "", "HTML"),
    "array": ("[]", "", "not a JSON object"),
    "cut off": ('{\n"schema": "ref', "line 2, column 11", "not valid JSON"),
    "Latin-1": (b'{"version": "\xe9"}', "byte 13", "UTF-8"),
}

ACCEPTED = {
    "a hint for editors": document() | {"$schema": "schema.json"},
    "smallest": one(),
    "share of 0": one(value=0),
    "one median": one(statistic="median", p50=0.91, min=0.91, max=0.91, n=1200),
    "p50 beside a mean": one(statistic="mean", p50=0.5, **{"p99.9": 1}),
    "share of 1": one(value=1),
    "ratio over 1": one(unit="ratio", value=5.3),
    "equal percentiles": one(statistic="median", p10=0.91, p90=0.91),
    "mean outside": one(statistic="mean", p10=0.1, p90=0.2, mean=0.99),
    "this month": one(measuredFrom="2026-12", measuredAt="2026-12"),
    "breakdown alone": one(value=DROP, breakdown=[PART]),
    "null for absent": one(p10=None),
    "the word verdict": one(note="verdict", population="status"),
    "brackets in text": one(note='"' + "[{" * 100),
    "other scripts": one(population="開発者 30 人 👩‍💻"),
    "versions of a paper": document(reference(citation="x v1"), reference(citation="x v2")),
    "one citation, two metrics": document(reference(), reference(metric="other")),
    "timestamp": document(fetchedAt="2026-09-30T12:00:00+02:00", checkedAt="2026-09-30"),
    "8 MiB": json.dumps(one()).ljust(8 * 2**20),
    "20,000 references": many(20_000),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refused(case):
    content, place, words = REFUSED[case]
    [problem] = problems(content)
    assert (problem.file, problem.place) == ("set.json", place)
    assert words in f"{problem.reason} {problem.remedy}"
    assert problem.remedy and str(problem).isprintable()


@pytest.mark.parametrize("case", ACCEPTED)
def test_accepted(case):
    assert problems(ACCEPTED[case]) == ()


def test_32_levels_are_not_too_deep():
    assert "nesting" not in " ".join(map(str, problems(nested(32))))


def test_every_problem_is_reported_in_one_run():
    faulty = reference(population="", value=91, measuredAt="2030-01", verdict="fine")
    found = problems(document(faulty, reference(), version=DROP))
    inside = [f"references[0].{key}" for key in ("population", "value", "measuredAt", "verdict")]
    assert {problem.place for problem in found} == {"version", "references[1]", *inside}
    assert any(str(problem).startswith("set.json: references[0].value = 91: ") for problem in found)


def test_a_flood_of_problems_is_cut_short_and_says_so():
    found = problems(document(*[{}] * 400))
    assert len(found) == 1001 and "more problems" in found[-1].reason


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_windows_file_loads_like_a_clean_one(encoding):
    text = json.dumps(one(population="Íñigo's 30 developers"), indent=2, ensure_ascii=False)
    assert load_document(text.replace("\n", "\r\n").encode(encoding)) == load_document(text)


def test_a_missing_file_is_refused_by_name(tmp_path):
    with pytest.raises(Refused, match=r"absent\.json.*cannot be read"):
        load_file(tmp_path / "absent.json")
