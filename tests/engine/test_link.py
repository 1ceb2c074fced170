import random
from string import ascii_letters

import pytest

LINK = """async (catalog, given) => {
    const names = ["comparison", "document", "link", "restore", "../core/reading"];
    const use = Object.assign({}, ...await Promise.all(names.map((name) => load(`compare/${name}.js`))));
    const reading = (each) => ({ ...each, label: "L", findings: use.fromProjections(each) });
    const shown = use.comparisonOf(catalog, [{ ...reading(given), earlier: reading(given.earlier) }]);
    const made = await use.linkTo("https://example.org/compare/", shown);
    const opened = use.readComparison(await use.fromFragment(new URL(made.link).hash), catalog);
    return { ...made, opened: use.comparisonDocument(use.comparisonOf(catalog, [opened])) };
}"""


def period(month, cautions):
    """Random letters do not compress."""
    letters = random.Random(month)
    return {
        "figures": {"cachedShare": {"value": 0.5}},
        "period": {"from": f"2026-{month}-01", "to": f"2026-{month}-28"},
        "cautions": ["".join(letters.choices(ascii_letters, k=400)) for _ in range(cautions)],
    }


@pytest.mark.parametrize(
    ("cautions", "lacking", "kept"),
    [(2, [], 2), (7, ["The earlier period"], 7), (14, ["The earlier period", "14 cautions"], 0)],
)
def test_a_link_fits_in_a_chat_and_says_what_it_lacks(engine, catalog, cautions, lacking, kept):
    made = engine.evaluate(LINK, catalog, period("02", cautions) | {"earlier": period("01", cautions)})
    opened = made["opened"]
    assert len(made["link"]) < 4000 and opened["figures"] == {"cachedShare": 0.5}
    assert all(said.startswith(start) for said, start in zip(made["lacking"], lacking, strict=True))
    assert opened["cautions"][: len(lacking)] == made["lacking"]
    assert (len(opened["cautions"]) - len(lacking), "previous" in opened) == (kept, not lacking)
