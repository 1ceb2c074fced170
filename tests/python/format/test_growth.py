from datetime import UTC, datetime

import pytest

from refdist.render import Site, render
from tests.support.commands import ROOT
from tests.support.documents import document, reference

LONG = "z" * 20_000
PARTS = [{"population": f"Team {n}", "value": 0.5} for n in range(100)]


def test_long_text_is_not_repeated_for_every_figure(adding):
    link = f"https://example.org/{LONG}"
    texts = dict.fromkeys(("note", "locator", "opened", "citation", "transcribedBy"), LONG)
    entry = reference(metric="x", verifyAt=link, scope={"agent": LONG}, breakdown=PARTS, **texts)
    publication = dict.fromkeys(("citation", "name", "title", "note"), LONG) | {
        "url": link,
        "authors": [LONG],
    }
    metric = dict.fromkeys(("title", "group", "over", "definition"), LONG) | {"id": "x", "unit": "share"}
    library = adding(document(entry | {"statistic": "mean"}, publications=[publication], metrics=[metric]))
    files = render(library, Site(templates=ROOT / "templates", now=datetime.now(UTC))).files
    copies = {path: content.count(LONG) for path, content in files.items()}
    assert copies["data/references.json"] == 17
    assert {path: count for path, count in copies.items() if count > 30} == {}
    first, second, *_ = library.rows_for("x")
    assert first.reference.note == LONG and second.reference.note.endswith("data/references.json]")


@pytest.mark.parametrize(("length", "parts"), [(400, PARTS * 3), (5000, PARTS[:20])])
def test_ordinary_text_stays_whole(adding, length, parts):
    library = adding(document(reference(metric="x", note=LONG[:length], breakdown=parts)))
    assert {row.reference.note for row in library.rows_for("x")} == {LONG[:length]}
