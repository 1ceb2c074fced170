"""Where the terminal looks for logs, beside each agent's usual folder."""

import sys
from pathlib import Path

import pytest

from refdist.engine import agent_folders

CHATS = "User/globalStorage/emptyWindowChatSessions/"
TASK = "Claude/local-agent-mode-sessions/1/2/local_00000013-0000/.claude/projects/"


@pytest.mark.parametrize(
    ("system", "settings", "place"),
    [
        ("linux", {}, f".config/Code/{CHATS}"),
        ("linux", {}, f".config/Code - Insiders/{CHATS}"),
        ("linux", {"XDG_CONFIG_HOME": "~/x"}, f"x/Code - Insiders/{CHATS}"),
        ("windows", {"APPDATA": "~/x"}, f"x/Code - Insiders/{CHATS}"),
        ("linux", {"XDG_CONFIG_HOME": "~/x"}, f".vscode-server/data/{CHATS}"),
        ("macos", {"CLAUDE_CONFIG_DIR": "~/x"}, f"Library/Application Support/{TASK}"),
        ("windows", {}, f"AppData/Roaming/{TASK}"),
        ("linux", {"OPENCODE_DB": "~/x/work.sqlite"}, "x/work.sqlite"),
        ("linux", {"OPENCODE_DB": "work.db", "XDG_DATA_HOME": "~/x"}, "x/opencode/work.db"),
        ("linux", {"OPENCODE_DB": ":memory:"}, ".local/share/opencode/opencode.db"),
    ],
)
def test_a_place_is_looked_in(tmp_path, monkeypatch, system, settings, place):
    monkeypatch.setattr(agent_folders, "SYSTEMS", {sys.platform: system})
    monkeypatch.setattr("os.environ", {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path), **settings})
    path = tmp_path / place
    path.parent.mkdir(parents=True)
    (Path.mkdir if place.endswith("/") else Path.touch)(path)
    folders = agent_folders.usual_folders()
    assert agent_folders.logs_in(folders) == [path]
    assert ("Insiders" in agent_folders.report(folders)) == ("Insiders" in place)
