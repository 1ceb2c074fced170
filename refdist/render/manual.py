"""The manual's generated tables. A page asks for one with a comment: <!-- agents: where -->."""

import re
from collections.abc import Callable, Iterable
from typing import get_args

from refdist.library import Library
from refdist.render.agents import Fact, Logs, described_agents

PLACE = re.compile(r"^<!-- agents: (where|what|how|settings) -->$", re.MULTILINE)
UNREPEATABLE = re.compile(r"^<!-- figures: unrepeatable -->$", re.MULTILINE)
FACTS_IN_WORDS = {
    "calls": "single calls",
    "tools": "tool calls",
    "cache": "cache counts",
    "composition": "prompt composition",
}


def with_agent_tables(markdown: str) -> str:
    return PLACE.sub(lambda found: _table(*TABLES[found[1]]), markdown)


def with_unrepeatable_table(markdown: str, library: Library) -> str:
    return UNREPEATABLE.sub(lambda _: _unrepeatable(library), markdown)


def _unrepeatable(library: Library) -> str:
    """Each way of counting that logs cannot repeat, once for each study."""
    ways: dict[tuple[str, str], dict[str, None]] = {}
    for row in library.rows:
        if way := row.reference.unrepeatable:
            ways.setdefault((row.study.name, way), {})[row.metric.title] = None
    rows = [tuple(map(_as_text, (*key, "; ".join(titles)))) for key, titles in sorted(ways.items())]
    return _markdown_table(("Study", "How it counts", "Metrics"), rows)


def _as_text(text: str) -> str:
    """Character references mean nothing to Markdown or to HTML. A backslash would not stop a tag."""
    return re.sub(r"[^A-Za-z0-9 ,.;]", lambda found: f"&#{ord(found[0])};", text)


def _markdown_table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ("---",) * len(headings), *rows))


def _table(headings: tuple[str, ...], cells_of: Callable[[Logs], tuple[str, ...]]) -> str:
    rows = [
        (agent.name, *cells)
        for agent in described_agents()
        if agent.logs and not agent.any_agent and (cells := cells_of(agent.logs))
    ]
    return _markdown_table(("Agent", *headings), rows)


def _code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _where(logs: Logs) -> tuple[str, ...]:
    homes = "<br>".join(
        f"{place.name}{' on ' if place.name else ''}{systems}: `{path}`"
        for place in (logs, *logs.other_places)
        for systems, path in place.homes.items()
    )
    folders = _code(folder for folder in logs.folders if folder != ".")
    if folders and "." in logs.folders:
        folders = f"the folder itself, {folders}"
    return homes or "None: pick the file", _code(logs.files) + (f" in {folders}" if folders else "")


def _what(logs: Logs) -> tuple[str, ...]:
    given = [FACTS_IN_WORDS.get(fact, fact) for fact in logs.gives]
    lacked = [FACTS_IN_WORDS.get(fact, fact) for fact in get_args(Fact) if fact not in logs.gives]
    if len(lacked) > len(given):
        recorded = f"only {', '.join(given)}"
    else:
        recorded = f"all but {', '.join(lacked)}" if lacked else "all of these"
    return recorded, logs.ran_version or "cannot be run", "yes" if logs.checked else "no"


def _how(logs: Logs) -> tuple[str, ...]:
    return (logs.how_to,) if logs.how_to else ()


def _settings(logs: Logs) -> tuple[str, ...]:
    names = (
        f"`{setting.variable}`"
        + (f" on {setting.on.title()}" if setting.on else "")
        + (" (one folder, or several with commas)" if setting.several else "")
        for setting in logs.settings
    )
    file = f"; `{logs.file_variable}` names one more file" if logs.file_variable else ""
    return (", or else ".join(names) + file,) if logs.settings else ()


TABLES = {
    "where": (("Folder to pick", "What is opened"), _where),
    "what": (("Its logs record", "Version run against a mock", "Checked on logs of real work"), _what),
    "how": (("Before you start",), _how),
    "settings": (("Environment variable",), _settings),
}
