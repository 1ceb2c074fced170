import hashlib
import json
import subprocess

import pytest

from tests.support.commands import snapshot
from tests.support.documents import document, reference, write


@pytest.fixture
def team(tmp_path_factory):
    return write(tmp_path_factory.mktemp("private-folder") / "team.json", document())


def stored_values(cli):
    listed = json.loads(cli("list", "--json").stdout)
    return {each["set"]: each["value"] for each in listed if each["origin"] != "built-in"}


def test_a_set_is_stored_byte_for_byte_and_privately(cli, tmp_path, team):
    team.write_bytes(json.dumps(document(), indent=1).replace("\n", "\r\n").encode("utf-16"))
    result = cli("update", team)
    assert "Added the set team" in result.stdout
    assert "added    cachedShare: 1,200 sessions of 30 developers (Example 2026)" in result.stdout
    [kept] = (tmp_path / ".refdist/sets").iterdir()
    assert (kept.read_bytes(), kept.stat().st_mode & 0o777) == (team.read_bytes(), 0o600)
    [entry] = json.loads((tmp_path / ".refdist/manifest.json").read_text())["sets"]
    assert (entry["sha256"], entry["origin"]) == (hashlib.sha256(team.read_bytes()).hexdigest(), "team.json")


def test_updating_again_replaces_the_set_and_says_what_changed(cli, tmp_path, team):
    cli("update", write(team, document(reference(), reference(metric="gone"))))
    result = cli("update", write(team, document(reference(value=0.5))))
    assert all(
        words in result.stdout for words in ("Replaced the set", "replaced cachedShare", "dropped  gone")
    )
    assert stored_values(cli) == {"team": 0.5}
    assert len(list((tmp_path / ".refdist/sets").iterdir())) == 1


def test_replaced_descriptions_are_printed_too(cli, team):
    write(team, document(publications=[{"citation": "arXiv:2606.30560"}]))
    assert "replaced the publication arXiv:2606.30560" in cli("update", team).stdout


def test_an_unrelated_set_of_the_same_file_name_needs_a_name(cli, team):
    cli("update", team)
    write(team, document(reference(citation="Elsewhere", value=0.5), source="another team"))
    assert "nothing in common" in json.loads(cli("update", team, "--json").stdout)["error"]
    assert stored_values(cli) == {"team": 0.91}
    assert (cli("update", team, "--name", "team").exit_code, stored_values(cli)) == (0, {"team": 0.5})


def test_a_set_that_the_manifest_lost_is_reported_and_can_be_removed(cli, tmp_path, team):
    cli("update", team)
    write(tmp_path / ".refdist/manifest.json", {"schema": "refdist.store.v1", "sets": []})
    assert "has a file for team" in cli("doctor").stdout
    assert cli("remove", "team").exit_code == 0 and not list(tmp_path.glob(".refdist/sets/*"))


def test_a_dry_run_writes_nothing(cli, tmp_path, team):
    assert "Would add the set mine" in cli("update", team, "--dry-run", "--name", "Mine").stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("content", "name", "words"),
    [
        (document(reference(verdict="fine")), "team", "never declared"),
        (document(reference(value=0.5)), "other", "stored set team has a different entry"),
        (document(reference(unit="usd")), "team", 'has the unit "share"'),
        (document(), "../escape", "cannot name a set"),
    ],
)
def test_a_refused_update_leaves_the_store_as_it_was(cli, tmp_path, team, content, name, words):
    cli("update", team)
    before = snapshot(tmp_path)
    result = cli("update", write(team, content), "--name", name)
    assert (result.exit_code, snapshot(tmp_path)) == (1, before)
    assert words in result.stderr


def test_check_gives_a_status_and_the_problems(cli, tmp_path, team):
    bad = write(tmp_path / "bad.json", document(reference(value=91)))
    assert [cli("check", *files).exit_code for files in ([], [team], [team, bad], ["absent"])] == [0, 0, 1, 1]
    [problem] = json.loads(cli("check", bad, "--json").stdout)["problems"]
    assert (problem["place"], problem["value"]) == ("references[0].value", "91")


def test_remove(cli, team):
    cli("update", team)
    assert "The stored sets are: team" in cli("remove", "teem").stderr
    assert (cli("remove", "team").exit_code, stored_values(cli)) == (0, {})


@pytest.mark.parametrize(
    "damage", [lambda path: path.write_bytes(path.read_bytes() + b" "), lambda path: path.unlink()]
)
def test_damaged_sets_are_named_and_can_be_mended_one_by_one(cli, tmp_path, team, damage):
    for name in ("one", "two"):
        cli("update", team, "--name", name)
    for path in list((tmp_path / ".refdist/sets").iterdir()):
        damage(path)
    assert all(f"stored set {name}" in cli("check").stderr for name in ("one", "two"))
    assert cli("update", team, "--name", "one").exit_code == 0
    doctor = cli("doctor", "--json")
    hashes = {each["name"]: each["hash"] for each in json.loads(doctor.stdout)["sets"] if each["hash"]}
    assert (doctor.exit_code, hashes) == (1, {"one": "holds", "two": "mismatch"})
    cli("remove", "two")
    assert stored_values(cli) == {"one": 0.91}


@pytest.mark.parametrize("damage", [lambda path: path.write_text("<<<<<<< HEAD"), lambda path: path.unlink()])
def test_a_damaged_manifest_is_rebuilt_without_losing_a_set(cli, tmp_path, team, damage):
    cli("update", team)
    cli("update", write(team, document(reference(citation="Other", value=0.5))), "--name", "other")
    damage(tmp_path / ".refdist/manifest.json")
    assert "manifest is damaged" in cli("check").stderr
    assert "manifest is rebuilt" in cli("remove", "other").stderr
    assert stored_values(cli) == {"team": 0.91}


def test_a_store_of_a_later_release_is_left_alone(cli, tmp_path, team):
    cli("update", team)
    write(tmp_path / ".refdist/manifest.json", {"schema": "refdist.store.v2"})
    before = snapshot(tmp_path)
    assert "later refdist" in cli("update", team).stderr
    assert snapshot(tmp_path) == before


def test_the_hashes_hold_in_a_checkout_with_autocrlf(cli, tmp_path, team, monkeypatch):
    team.write_text(json.dumps(document(), indent=1))
    cli("update", team)
    git = ["git", "-c", "core.autocrlf=true", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in ("init", "add .", "commit -m store", "clone . copy"):
        subprocess.run([*git, *step.split()], check=True, capture_output=True)
    monkeypatch.chdir(tmp_path / "copy")
    assert stored_values(cli) == {"team": 0.91}
