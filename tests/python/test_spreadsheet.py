import csv
import io
import json

import pytest

import refdist
from refdist.base.problems import Refused
from refdist.format.columns import NESTED
from refdist.render.exports import to_csv
from tests.support.documents import reference, write_config

BASE = {key: str(cell) for key, cell in reference().items()}
TOKENS = {"metric": "promptTokensPerCall", "unit": "tokens"}


def sheet(*rows, separator=","):
    rows = [BASE | row for row in rows or [{}]]
    text = io.StringIO()
    writer = csv.DictWriter(text, {key: None for row in rows for key in row}, delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


@pytest.fixture
def load(tmp_path):
    def references(content, name="figures.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return [each.to_json() for each in refdist.load_file(tmp_path / name).references]

    return references


@pytest.mark.parametrize(
    "content",
    [
        sheet(),
        sheet({"value": "0,91"}, separator=";"),
        sheet(separator="\t").encode("utf-16"),
        "\ufeffsep=;\r\n" + sheet(separator=";"),
        "Our figures, 2026\n,,\n" + sheet() + ",,,,,\n\n",
        sheet().replace("\r\n", "\r"),
        sheet().replace("measuredAt", " Measured at "),
        sheet({"p10": "n/a", "origin": "built-in", "unit": "Share"}),
    ],
)
@pytest.mark.parametrize("name", ["figures.csv", "download"])
def test_however_it_was_saved(load, content, name):
    assert load(content, name) == [reference()]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"value": "95.7%"}, {"value": 0.957}),
        ({"value": "95,70\u00a0%"}, {"value": 0.957}),
        ({"value": "1E-05"}, {"value": 0.00001}),
        (TOKENS | {"value": "1.234"}, {"value": 1.234}),
        (TOKENS | {"value": "6.2000E+04"}, {"value": 62000}),
        ({"transcribedBy": "Model", "note": "a\tb"}, {"transcribedBy": "model", "note": "a b"}),
        (TOKENS | {"value": "1,234,567"}, {"value": 1234567}),
        (TOKENS | {"value": "1\u202f234,5"}, {"value": 1234.5}),
        (TOKENS | {"value": "1,234", "p10": "0.5"}, {"value": 1234}),
        (TOKENS | {"value": "1.234", "p10": "0,5"}, {"value": 1234}),
        *(
            ({"measuredAt": month}, {"measuredAt": "2026-05"})
            for month in (
                "2026-05-01 00:00:00",
                "May-26",
                "Mai 26",
                "1-mag-26",
                "mei 2026",
                "May 3, 2026",
                "01.05.2026",
                "5/31/26",
                "5/2026",
                "46143",
            )
        ),
        ({"measuredFrom": "31/01/2026", "measuredAt": "01/05/2026"}, {"measuredAt": "2026-05"}),
        ({"verifiedAt": "30.09.2026"}, {"verifiedAt": "2026-09-30"}),
        ({"subagentSessions": "WAHR"}, {"scope": {"subagentSessions": True}}),
        ({"idleSecondsFrom": "0", "idleSecondsTo": "60"}, {"scope": {"idleSeconds": [0, 60]}}),
        ({"asPrinted": "'=91%", "note": "'tis\nso"}, {"asPrinted": "=91%", "note": "'tis so"}),
    ],
)
def test_cells(load, cells, expected):
    [read] = load(sheet(cells))
    assert {key: read[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("content", "place", "words"),
    [
        (sheet(TOKENS | {"value": "1,234"}), "row 2, column B (value)", "may be 1.234 or 1234"),
        (sheet(TOKENS | {"value": "1.234"}, separator=";"), "row 2, column B (value)", "may be"),
        (sheet(TOKENS | {"value": "1.23E+11"}), "row 2, column B (value)", "dropped digits"),
        (sheet(TOKENS | {"value": "5%"}), "row 2, column B (value)", "does not go with"),
        (sheet({"value": "."}), "row 2, column B (value)", "not a number"),
        (sheet({"measuredAt": "01/05/2026"}), "row 2, column F (measuredAt)", "may be 1 or 5"),
        (sheet({"measuredAt": "26-May"}), "row 2, column F (measuredAt)", "like 2026-05"),
        ("Title\n\n" + sheet({}, {"value": "91"}), "row 5, column B (value)", "between 0 and 1"),
        (sheet({}, {"population": ""}), "row 3, column D (population)", "missing"),
        (sheet({}, {"unit": "ratio"}), "row 3, column C (unit)", "Row 2 has another unit"),
        (sheet({}, {"unit": "ratio", "citation": "B"}), "row 3, column C (unit)", "in row 2"),
        (sheet({"idleSecondsFrom": "5"}), "row 2, idleSecondsTo", "both of its ends"),
        (sheet({"note": "#NAME?"}), "row 2, column G (note)", "saved an error"),
        (sheet({"p2.5": "0.1"}), "column G", "unknown"),
        (sheet().rstrip() + ",more", "row 2, column G", "no name"),
        (sheet() + 'cachedShare,"0.5\n', "row 3", "quotation mark"),
        (sheet().replace("unit", "note"), "row 1", "No column is called unit"),
        (b"PK\x03\x04", "", "workbook"),
    ],
)
def test_one_mistake_is_one_problem_at_its_cell(load, content, place, words):
    with pytest.raises(Refused) as refusal:
        load(content)
    [problem] = refusal.value.problems
    assert problem.place == place and words in str(problem)


def test_rows_of_one_metric_and_citation_are_one_reference(load):
    [read] = load(sheet({"agent": "codex", "value": "0.5"}, {}))
    assert (read["value"], [part["scope"] for part in read["breakdown"]]) == (0.91, [{"agent": "codex"}])


def test_a_row_with_columns_of_its_own_keeps_the_plain_address(load):
    own = {"mean": "0.9", "n": "5", "derivation": "1 - 0.09", "verifiedBy": "the team"}
    assert load(sheet(own, {"agent": "codex"}))[0]["value"] == 0.91


def test_an_empty_cell_is_never_filled_from_another_row(tmp_path):
    (tmp_path / "a.csv").write_text(sheet({"statistic": "median"}, {"agent": "codex"}))
    write_config(tmp_path, "a.csv")
    rows = [row for row in refdist.load_library(tmp_path).rows if row.set.name == "a"]
    assert [row.reference.statistic for row in rows] == ["median", None]


def test_the_sites_csv_gives_the_same_figures_and_ids(built_in_library, built_in_data, tmp_path):
    def figures(rows):
        return {row.id.replace("copy-of-", ""): row.reference.to_json() | apart for row in rows}

    apart = dict.fromkeys(("citation", "transcribedBy", *NESTED))
    rows = list(csv.DictReader(io.StringIO(to_csv(built_in_library.rows).lstrip("\ufeff"))))
    renamed = [row | {"citation": f"Copy of {row['citation']}"} for row in rows]
    (tmp_path / "copy.csv").write_text(sheet(*renamed), "utf-8")
    write_config(tmp_path, "copy.csv")
    copies = [row for row in refdist.load_library(tmp_path).rows if row.set.name == "copy"]
    assert figures(copies) == figures(built_in_library.rows)


def test_storing_the_sites_csv_changes_nothing(built_in_library, built_in_data, cli, tmp_path):
    (tmp_path / "references.csv").write_bytes(to_csv(built_in_library.rows).encode())
    done = json.loads(cli("update", "references.csv", "--json").stdout)
    assert done["replaced"] == done["warnings"] == []
    assert to_csv(refdist.load_library(tmp_path).rows) == to_csv(built_in_library.rows)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Zürich", "São Paulo", "5 €" * 6, "ÉTÉ À" * 6, "×÷±§¶" * 9])
def test_accents_and_signs_survive(load, text, encoding):
    assert load(sheet({"population": text}).encode(encoding), "a.csv") == [reference(population=text)]


def test_another_code_page_is_refused(load):
    with pytest.raises(refdist.Refused, match="CSV UTF-8"):
        load(sheet({"population": "開発チーム"}).encode("cp932"), "a.csv")


def test_the_store_keeps_the_converted_document(cli, tmp_path):
    (tmp_path / "team.csv").write_bytes(sheet({"population": "Zürich"}).encode("cp1252"))
    assert 'column D (population) = "Zürich": The file is not UTF-8' in cli("update", "team.csv").stderr
    [stored] = (tmp_path / ".refdist/sets").iterdir()
    assert json.loads(stored.read_bytes())["references"] == [reference(population="Zürich")]


def test_a_column_of_the_authors_own_is_only_a_warning(cli, tmp_path):
    (tmp_path / "team.csv").write_text(sheet({"Remarks": "ask again"}))
    result = cli("check", "team.csv")
    assert result.exit_code == 0 and 'column G = "Remarks"' in result.stderr


@pytest.mark.parametrize(
    "heading", ["verdict", "Bands", " STATUS ", "typicalRange", "Typical range", "typical_range"]
)
@pytest.mark.parametrize("cell", ["high", ""])
def test_a_column_that_declares_a_verdict_is_refused(cli, tmp_path, heading, cell):
    (tmp_path / "team.csv").write_text(sheet({heading: cell}))
    result = cli("update", "team.csv")
    assert (
        result.exit_code == 1 and result.stderr.count("column G") == 1 and "never declared" in result.stderr
    )
    assert not list(tmp_path.glob(".refdist/sets/*"))


def test_sizes_of_prompt_are_parts_with_both_ends(cli, tmp_path):
    sizes = [
        {"promptTokensFrom": start, "promptTokensTo": end} for start, end in (("0", "99"), ("100", "999"))
    ]
    (tmp_path / "team.csv").write_text(sheet(*sizes))
    assert "links swap" not in cli("update", "team.csv").stderr
    rows = [row for row in refdist.load_library(tmp_path).rows if not row.set.built_in]
    assert [(row.counting, row.other_size) for row in rows] == [
        ("only prompts of 0 to 99 tokens", True),
        ("only prompts of 100 to 999 tokens", True),
    ]
    (tmp_path / "team.csv").write_text(sheet({"promptTokensFrom": "100"}))
    assert "A size of prompt needs both of its ends" in cli("check", "team.csv").stderr


def test_a_warning_names_the_rows(cli, tmp_path):
    (tmp_path / "team.csv").write_text(sheet({}, {"agent": "codex"}, {"agent": "codex"}))
    [line] = [line for line in cli("check", "team.csv").stderr.splitlines() if "links swap" in line]
    assert "team.csv: row 4: " in line and "row 3" in line


@pytest.mark.parametrize("command", ["check", "update"])
def test_a_clash_with_another_set_names_the_cell(cli, tmp_path, command):
    (tmp_path / "team.csv").write_text(sheet({"unit": "ratio"}))
    assert "team.csv: row 2, column C (unit)" in cli(command, "team.csv").stderr
