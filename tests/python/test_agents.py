"""All that is known of an agent is in its folder."""

import re
from pathlib import Path

import pytest

from refdist.render.agents import AGENTS_FOLDER, Logs, described_agents
from refdist.render.catalog import catalog as catalog_of
from refdist.render.manual import with_agent_tables

ROOT = Path(__file__).parents[2]
AGENTS = described_agents()
FOLDERS = sorted(path.parent for path in AGENTS_FOLDER.glob("*/agent.json"))
NAMED = [agent for agent in AGENTS if agent.id != "other" and not agent.any_agent]
NAMES = {name for agent in NAMED for name in (agent.id, agent.name, *agent.aliases)}
# These are everyday words in code too, so they count only in quotes or as a folder.
WORDS = {"cursor", "Cursor", "pi"}
NAME = re.compile(
    rf"(?<![a-z])({'|'.join(map(re.escape, NAMES - WORDS))})(?![a-z])|(['\"]|/\.)({'|'.join(WORDS)})\b",
    re.IGNORECASE,
)
COMMENT = re.compile(r"\s*(//|/\*|\*|#)")
ALLOWED = {
    "refdist/format/models.py": "tool: Literal[",
    # These are words in the names of models.
    "refdist/web/paste/formats/ccusage-models.js": "const WORDS",
    "refdist/web/core/model-names.js": "name.replace(/^claude-",
    # Two messages show what an id looks like.
    "refdist/format/fields.py": "Write it in kebab case",
    "refdist/cli/add.py": "The one agent that it covers",
}


def names_an_agent(line):
    line = line.replace("Math.PI", "")
    return not COMMENT.match(line) and bool(NAME.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", line)))


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ('agent === "codex"', True),
        ("keyClaudeCalls(threads)", True),
        ("const GEMINI_FIELDS = {}", True),
        ("<p>Logs are in ~/.claude</p>", True),
        ('agent === "cursor"', True),
        ("cursor.take(2 * Math.PI)", False),
        ("// Codex repeats it.", False),
        ("const other = encodeXml(text)", False),
    ],
)
def test_what_counts_as_naming_an_agent(line, named):
    assert names_an_agent(line) == named


def test_generic_code_names_no_agent():
    paths = [*ROOT.glob("refdist/**/*.py"), *ROOT.glob("refdist/**/*.js"), *ROOT.glob("templates/**/*.*")]
    generic = [path for path in paths if path.parent not in FOLDERS and path != AGENTS_FOLDER / "registry.js"]
    found = [
        f"{name}: {line.strip()}"
        for name in (path.relative_to(ROOT).as_posix() for path in generic)
        for line in (ROOT / name).read_text("utf-8").splitlines()
        if names_an_agent(line) and not (name in ALLOWED and ALLOWED[name] in line)
    ]
    assert found == []


def test_each_folder_is_named_after_its_agent():
    assert [folder.name for folder in FOLDERS] == [agent.id for agent in AGENTS[: len(FOLDERS)]]
    assert len({agent.id for agent in AGENTS}) == len(AGENTS)


def test_the_catalog_names_every_agent(catalog):
    names = {agent["id"]: agent["name"] for agent in catalog["agents"]}
    assert names.items() >= {"claude-code": "Claude Code", "grok": "Grok", "other": "another agent"}.items()


def test_every_agent_of_the_built_in_figures_has_a_name(built_in_library):
    assert {agent for row in built_in_library.rows for agent in row.agents} <= {agent.id for agent in AGENTS}


def test_a_publications_agents_reach_the_catalog_without_becoming_a_scope(built_in_library):
    rows = [row for row in catalog_of(built_in_library)["rows"] if row["publication"] == "Cursor"]
    assert {(*row["agents"], row["scope"].get("agent")) for row in rows} == {("cursor", None)}


@pytest.mark.parametrize(
    ("where", "homes"),
    [
        ({}, {}),
        ({"home": ".a/b"}, {"macOS, Linux": "~/.a/b", "Windows": r"%USERPROFILE%\.a\b"}),
        (
            {"home": ".a", "homeOn": {"macos": "Library/A", "windows": "AppData/A"}},
            {"macOS": "~/Library/A", "Linux": "~/.a", "Windows": r"%USERPROFILE%\AppData\A"},
        ),
    ],
)
def test_the_folder_on_each_system(where, homes):
    assert Logs.model_validate({"files": (), "gives": ()} | where).homes == homes


def test_the_manual_has_every_agent_with_logs():
    lines = with_agent_tables((ROOT / "docs/measuring-logs.md").read_text("utf-8")).splitlines()
    assert not [line for line in lines if "<!-- agents" in line]
    for agent in (agent for agent in NAMED if agent.logs):
        own = [line for line in lines if line.startswith(f"| {agent.name} |")]
        assert any(f"`{agent.logs.files[0]}`" in line for line in own)
        assert any(line.endswith("| yes |" if agent.logs.checked else "| no |") for line in own)
