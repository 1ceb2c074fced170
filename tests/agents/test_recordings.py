"""What real agents wrote, read against the ledger of the mock that answered them. No agent runs here."""

import json

import pytest

from refdist.render.agents import described_agents
from tests.agents import box
from tests.agents.check import differences, measure
from tests.agents.composition import true_shares, wrong_shares
from tests.agents.filler import Filler
from tests.agents.install import find_node
from tests.agents.record import RECORDINGS
from tests.agents.script import ANSWER

LEDGERS = {path.parent.name: json.loads(path.read_text()) for path in RECORDINGS.glob("*/ledger.json")}


@pytest.mark.parametrize("agent", sorted(LEDGERS))
def test_a_recording_agrees_with_its_ledger(agent):
    ledger, comparison = LEDGERS[agent], measure(RECORDINGS / agent / "logs")
    assert differences(ledger, comparison) == []
    assert differences(ledger | {"calls": ledger["calls"][:-1]}, comparison) != []


def test_a_share_must_be_near_the_truth_and_exist_only_where_it_can():
    ledger, comparison = LEDGERS["pi"], measure(RECORDINGS / "pi/logs")

    def wrong(figures, is_measured=True):
        found = wrong_shares(ledger, comparison | {"figures": figures}, is_measured)
        return [line.partition(":")[0] for line in found]

    figures, (true, _) = comparison["figures"], true_shares(ledger)["replyShare"]
    assert wrong(figures | {"replyShare": true + 0.029}) == []
    assert wrong(figures | {"replyShare": true - 0.031}) == ["replyShare"]
    assert wrong({name: figures[name] for name in figures if name != "toolShare"}) == ["toolShare"]
    assert "replyShare" in wrong(figures, is_measured=False)


def test_the_manual_names_the_versions_that_were_recorded():
    named = {
        each.id: each.logs.ran_version for each in described_agents() if each.logs and each.logs.ran_version
    }
    assert named == {agent: ledger["version"] for agent, ledger in LEDGERS.items()}


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("You are an agent, and you do as told.", "xxxxxxxxxxxxxxxx, xxxxxxxxxxxxxxxxxx."),
        ("<rules>Do not do 2 things at one time</rules>", "<rules>xxxxxxxxx 2 xxxxxxxxxxxxxxxxxx</rules>"),
        ('{"name": "read", "about": "Reads a file"}', '{"name": "read", "about": "xxxxxxxxxxxx"}'),
        (r'["{\"about\": \"Reads a file\"}"]', r'["{\"about\": \"xxxxxxxxxxxx\"}"]'),
        (r'["Reads a \u003cfile\u003e \/ a folder\t"]', r'["xxxxxxx \u003cfile\u003e \/ xxxxxxxx\t"]'),
        ("Be brief\n" * 100, "xxxxxxxx\n" * 100),
        ("Resumed from what was said in the past", "Resumed fromxxxxxxxxxxxxxxxxxxxxxxxxxx"),
        ("Process exited with code 3", "Process exited with code 3"),
        (f"Said: {ANSWER}", f"xxxx: {ANSWER}"),
    ],
    ids=lambda text: text[:12],
)
def test_filler_takes_the_place_of_prose_alone(text, filled):
    assert Filler([{"description": "Reads a file"}], kept=["^Resumed from"]).text(text) == filled


def test_the_box_refuses_any_network_but_loopback(monkeypatch, tmp_path):
    monkeypatch.setattr(box.socket, "if_nameindex", lambda: [(1, "lo"), (2, "eth0")])
    with pytest.raises(box.RigError, match="Here there is eth0"):
        box.Box(tmp_path / "run", tmp_path, tmp_path)
    monkeypatch.setattr(box.socket, "if_nameindex", lambda: [(1, "lo")])
    assert box.Box(tmp_path / "run", tmp_path, tmp_path).home.is_dir()


def test_a_missing_node_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("REFDIST_AGENTS", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(box.RigError, match=r"need Node\.js 22\.19 or later, and found none"):
        find_node()
