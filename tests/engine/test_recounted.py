import pytest

TEXTS = """async (catalog, given, beside) => {
    const names = ["comparison", "document", "plain-text", "restore", "../core/reading"];
    const use = Object.assign({}, ...await Promise.all(names.map((name) => load(`compare/${name}.js`))));
    const compared = (reading) => use.comparisonOf(catalog, [reading], { beside });
    const shown = compared({ ...given, label: "L", findings: use.fromProjections(given) });
    const reopened = [use.comparisonDocument, use.compactDocument]
        .map((write) => compared(use.readComparison(JSON.parse(JSON.stringify(write(shown))), catalog)));
    return [shown, ...reopened].map((each) => use.toPlainText(each));
}"""


@pytest.fixture
def texts(engine, catalog):
    """As shown, as saved and as linked, beside one row of Codex that has a rule."""
    row = next(row for row in catalog["rows"] if row["metric"] == "cachedShare")
    row = row | {"scope": {"agent": "codex"}, "counting": "by a rule"}
    other = next(each for each in catalog["rows"] if each["study"] != row["study"] and not each["scope"])
    other = other | {"metric": "turnsPerSession"}

    def run(for_row, in_study=True):
        reading = {
            "agents": ["codex", "pi"],
            "figures": {"cachedShare": {"value": 0.5}, "turnsPerSession": {"value": 1}},
            "byAgent": {"codex": {"cachedShare": {"value": 0.6}}},
            "byRow": {row["id"]: {"value": for_row}} if for_row else {},
        }
        beside = (row if in_study else other)["study"]
        return engine.evaluate(TEXTS, catalog | {"rows": [row, other]}, reading, beside)

    return run


@pytest.mark.parametrize(("for_row", "is_recounted"), [(None, False), (0.6, False), (0.7, True)])
def test_one_agents_figure_is_not_called_recounted(texts, for_row, is_recounted):
    for text in texts(for_row):
        assert "[Codex only]" in text
        assert ("[recounted]" in text, "recounted: by a rule" in text) == (is_recounted, is_recounted)


@pytest.mark.parametrize("in_study", [True, False])
def test_a_line_outside_the_study_names_its_own_rule(texts, in_study):
    assert all(("; counted: by a rule" in text) != in_study for text in texts(0.7, in_study))
