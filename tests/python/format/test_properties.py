import json

from hypothesis import given, settings
from hypothesis import strategies as st

from refdist import Document, Refused, load_document
from refdist.format.models import Reference
from tests.support.documents import document, reference

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

KEYS = sorted({field.alias for model in (Document, Reference) for field in model.model_fields.values()})
keys = st.sampled_from([*KEYS, "idleSeconds", "buckets", "id", "tool"]) | st.text(max_size=4)
leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8)
any_json = st.recursive(
    leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4), max_leaves=8
)
changes = st.dictionaries(keys, any_json, max_size=2)
nearly_valid = st.builds(lambda outer, inner: document(reference() | inner) | outer, changes, changes)
words = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=12)


@seeded
@given((any_json | nearly_valid).map(json.dumps) | st.binary(max_size=40))
def test_anything_gives_a_document_or_problems(content):
    try:
        assert isinstance(load_document(content), Document)
    except Refused as refusal:
        assert refusal.problems and all(problem.reason and problem.remedy for problem in refusal.problems)
        assert "\x1b" not in str(refusal) and str(refusal).encode()


@seeded
@given(st.lists(st.floats(0, 1), min_size=3, max_size=3).map(sorted), words, st.booleans())
def test_export_then_load_changes_nothing(numbers, text, flag):
    low, middle, high = numbers
    part = {"population": text, "value": high, "scope": {"subagentSessions": flag, "minTurns": 0}}
    entry = reference(value=middle, p10=low, p90=high, statistic="median", note=text, breakdown=[part])
    loaded = load_document(json.dumps(document(entry)))
    assert loaded.to_json() == document(entry)
    assert load_document(json.dumps(loaded.to_json())) == loaded
