"""The README is read on GitHub, where no table is generated, so its own must be kept true."""

from refdist.render.agents import described_agents
from tests.support.commands import ROOT


def test_the_readme_has_every_agents_folder():
    readme = (ROOT / "README.md").read_text("utf-8")
    for agent in described_agents():
        if agent.logs and not agent.any_agent:
            folder = f"`~/{agent.logs.home}` |" if agent.logs.home else "None"
            assert f"| {agent.name} | {folder}" in readme
