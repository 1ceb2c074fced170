"""Keeps a test of `refdist compare` away from the real home folder and its agents' logs."""

from refdist.render.agents import described_agents

LOGS = [agent.logs for agent in described_agents() if agent.logs]
SETTINGS = [setting.variable for logs in LOGS for setting in logs.settings]
SETTINGS += [logs.file_variable for logs in LOGS if logs.file_variable]


def use_home(monkeypatch, home, cache):
    home.mkdir(exist_ok=True)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    # Without its setting, an agent's folder is below the home.
    for name in (*SETTINGS, "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    return home
