import csv
import io
import json
from datetime import UTC, datetime

import pytest

import refdist
from refdist.render import Site, render
from tests.support.commands import ROOT
from tests.support.documents import document, reference, write
from tests.support.release import RELEASES

MAY = {"from": "2026-05-02", "to": "2026-05-30"}
JUNE = {"from": "2026-06-01", "to": "2026-06-30"}


def saved(number, **more):
    figures = {"cachedShare": number / 100, "callsPerSession": number}
    details = {"cachedShare": {"statistic": "pooled"}, "callsPerSession": {"statistic": "median"}}
    return {"schema": "refdist.comparison.v1", "figures": figures, "details": details, "period": MAY} | more


def team(size, **more):
    return [saved(10 * number + 1, **more) for number in range(size)]


@pytest.fixture
def pool(cli, tmp_path):
    def run(members, *options):
        files = [write(tmp_path / f"private-{at}.json", each).name for at, each in enumerate(members)]
        return cli("pool", *files, "--population", "our team", *options)

    return run


@pytest.fixture
def store(cli, tmp_path):
    def run(pooled, file="team.json", *options):
        (tmp_path / file).write_text(pooled.stdout)
        return cli("update", file, *options)

    return run


def by_metric(result):
    assert result.exit_code == 0, result.stderr
    return {each["metric"]: each for each in json.loads(result.stdout)["references"]}


@pytest.mark.parametrize(
    ("size", "numbers"),
    [
        (3, {"value": 11}),
        (4, {"value": 16}),
        (5, {"value": 21, "p25": 11, "p75": 31}),
        (9, {"value": 41, "p25": 21, "p75": 61}),
        (10, {"value": 46, "p10": 10, "p25": 23.5, "p75": 68.5, "p90": 82}),
    ],
)
def test_percentiles_follow_the_teams_size(pool, size, numbers):
    result = pool(team(size))
    pooled = by_metric(result)["callsPerSession"]
    given = {key: value for key, value in pooled.items() if not isinstance(value, str)}
    assert given == pytest.approx(numbers | {"n": size})
    assert (pooled["over"], pooled["population"]) == ("developer", f"our team, {size} developers")
    assert (pooled["measuredAt"], pooled["citation"]) == ("2026-05", "Team pool 2026-05")
    assert ("No spread" in result.stderr, "warning" in result.stderr) == (size < 5, False)
    assert "one member's own figure" in pooled["note"]


def test_the_document_is_strictly_valid_private_and_the_same_in_any_order(pool, cli, tmp_path):
    members = team(
        6, cautions=["a private remark"], study="private", uncached={"pause": 7}, costByModel={"private": 1}
    )
    result = pool(members)
    assert pool(members[::-1]).stdout == result.stdout
    assert "private" not in result.stdout
    (tmp_path / "team.json").write_text(result.stdout)
    assert cli("check", "team.json", "--strict").exit_code == 0


def test_each_metric_counts_those_who_took_part(pool):
    members = team(4)
    del members[0]["figures"]["cachedShare"]
    for member in members[:2]:
        member["figures"]["toolWait"] = 3
    result = pool(members)
    populations = {metric: each["population"] for metric, each in by_metric(result).items()}
    assert populations == {
        "cachedShare": "our team, 3 developers",
        "callsPerSession": "our team, 4 developers",
    }
    assert "fewer than 3 developers: toolWait" in result.stderr


@pytest.mark.parametrize(
    ("odd", "words"),
    [
        (saved(7, example=True), "the example"),
        (saved(1, beside="other"), "repeats the figures of private-0.json"),
        (saved(7, period=None), "--month"),
        (saved(7, period={"from": "2026-05-09", "to": "2026-05-01"}), "out of order"),
        (saved(7, period={"from": "2026-05-09", "to": "2027-01-01"}), "after this month"),
        (saved(7, period={"from": "May"}), "period.from"),
        (saved(7, figures={}), "no figures"),
        (saved(101), "cannot have this value"),
        (saved(7, figures={"cachedShare": True}), "not a number"),
        (document(), "not a saved comparison"),
        ([], "not a JSON object"),
    ],
)
def test_an_unfit_file_is_refused_by_name(pool, odd, words):
    result = pool([*team(3), odd])
    assert (result.exit_code, result.stdout) == (1, "")
    [problem] = result.stderr.splitlines()[1:]
    assert problem.startswith("  private-3.json") and words in problem


@pytest.mark.parametrize(
    ("members", "options", "words"),
    [
        (team(2), (), "needs 3 developers"),
        ([*team(2), saved(7, figures={"toolWait": 1})], (), "nothing to pool"),
        (team(3), ("--population", " "), "blank"),
        (team(3), ("--month", "2027-01"), "future"),
        (team(3), ("--citation", "a\x1bb"), "control character"),
    ],
)
def test_a_pool_that_cannot_be_made_prints_no_document(pool, members, options, words):
    result = pool(members, *options)
    assert result.exit_code and not result.stdout and words in result.stderr


@pytest.mark.parametrize(
    ("odd", "words", "took_part"),
    [
        (saved(7, period=JUNE), "does not overlap", 4),
        (saved(7, filters={"agent": "codex"}), 'filtered to "codex"', 4),
        (saved(7, filters={"model": "m"}), 'filtered to "m"', 4),
        (saved(7, details={"callsPerSession": {"statistic": "mean"}}), "left out of callsPerSession", 3),
        (saved(7, figures={"own": 1}), '["own"]', 3),
        (saved(7, details={}, filters=MAY, period={"from": "2026-05-30", "to": "2026-06-02"}), None, 4),
    ],
)
def test_an_unlike_file_is_warned_of_by_name(pool, odd, words, took_part):
    result = pool([*team(3), odd])
    assert by_metric(result)["callsPerSession"]["n"] == took_part
    warnings = [line for line in result.stderr.splitlines() if line.startswith("  private-")]
    assert [line.startswith("  private-3") and words in line for line in warnings] == [True] * bool(words)


def test_files_all_filtered_to_one_agent_give_that_agents_figures(pool):
    result = pool(team(3, filters={"agent": "codex"}))
    assert by_metric(result)["cachedShare"]["scope"] == {"agent": "codex"}
    assert "warning" not in result.stderr


def test_a_file_of_the_first_release_takes_the_month_given(pool):
    released = RELEASES[0].pinned("logs/comparison.json")
    assert pool([*team(2), released]).exit_code == 1
    pooled = by_metric(pool([*team(2), released], "--month", "2026-06"))["cachedShare"]
    assert (pooled["measuredFrom"], pooled["measuredAt"], pooled["n"]) == ("2026-05", "2026-06", 3)


def test_months_accumulate_and_one_pooled_again_replaces_itself(pool, store, cli):
    for members in (team(5), team(3, period=JUNE), team(7)):
        stored = store(pool(members))
    assert stored.stdout.startswith("Updated the set team: 4 references")
    listed = json.loads(cli("list", "callsPerSession", "--json").stdout)
    assert {each["citation"]: each["value"] for each in listed if each["set"] == "team"} == {
        "Team pool 2026-05": 31,
        "Team pool 2026-06": 11,
    }


@pytest.mark.parametrize(("source", "may_be_another_team"), [("refdist pool", True), ("a survey", False)])
def test_a_clash_with_a_stored_set_points_to_its_name(pool, store, source, may_be_another_team):
    store(pool(team(3)))
    again = pool(team(4))
    again.stdout_bytes = again.stdout_bytes.replace(b"refdist pool", source.encode())
    said = store(again, "again.json").stderr
    assert "--name team." in said
    assert said.count("--citation") == may_be_another_team
    assert store(again, "again.json", "--name", "team").exit_code == 0


@pytest.mark.parametrize("command", ["update", "check"])
def test_a_saved_comparison_points_to_pool(cli, tmp_path, command):
    assert "refdist pool" in cli(command, write(tmp_path / "me.json", saved(1))).stderr


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"over": "developers"}, "'developer'"),
        ({"statistic": "pooled"}, "does not range over developers"),
        ({"scope": {"minTurns": 2}}, "no rule recounts"),
        ({"value": 0.5, "p25": 0.6}, "median lies outside"),
        ({"scope": {"agent": "codex"}}, None),
    ],
)
def test_what_a_figure_over_developers_cannot_be(cli, tmp_path, fields, words):
    entry = reference() | {"over": "developer", "statistic": None} | fields
    result = cli("check", write(tmp_path / "set.json", document(entry)))
    assert words in result.stderr if words else result.exit_code == 0


def test_pages_and_data_say_that_it_is_over_developers(pool, store, cli, tmp_path):
    members = team(5)
    for member in members:
        member["figures"]["cachedShareAfterIdle"] = 0.5
    store(pool(members))
    library = refdist.load_library(tmp_path)
    pooled = [row for row in library.rows if row.reference.over and not row.set.built_in]
    assert {row.transcription for row in pooled} == {"not stated"}
    files = render(library, Site(templates=ROOT / "templates", now=datetime.now(UTC))).files
    for page in ("references", "metrics/calls-per-session", "metrics/cached-share-after-idle"):
        assert "median of developers" in files[f"{page}/index.md"]
    assert "pauses of any length" in files["metrics/cached-share-after-idle/index.md"]
    assert any("median of developers" in text for path, text in files.items() if path.endswith(".svg"))
    table = list(csv.reader(io.StringIO(files["data/references.csv"])))
    header, *lines = table
    assert {line[header.index("over")] for line in lines} == {"", "developer"}
    (tmp_path / "exported.csv").write_text(files["data/references.csv"], "utf-8", newline="")
    again = refdist.load_file(tmp_path / "exported.csv")
    assert sum(each.over == "developer" for each in again.references) == 3 + 2  # The pool's and Jellyfish's.


def test_files_saved_for_one_month_overlap_whichever_days_had_use(pool):
    chosen = {"from": "2026-05-01", "to": "2026-06-30"}
    members = [
        saved(day, filters=chosen, period={"from": f"2026-05-{day}", "to": f"2026-05-{day}"})
        for day in (11, 12, 13)
    ]
    result = pool(members)
    assert by_metric(result)["cachedShare"]["citation"] == "Team pool 2026-05"
    assert "warning" not in result.stderr
    assert "does not overlap" in pool([*members, saved(7, filters=chosen, period=JUNE)]).stderr


@pytest.mark.parametrize(("month", "is_said"), [("2026-05", False), ("2026-06", True)])
def test_a_month_that_narrows_nothing_is_not_passed_over(pool, month, is_said):
    result = pool(team(3), "--month", month)
    assert by_metric(result)["cachedShare"]["measuredAt"] == "2026-05"
    assert ("--month does not narrow" in result.stderr) == is_said
