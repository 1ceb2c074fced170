"""Turns a run into a recording: the files that refdist opens, and the ledger without its requests."""

import gzip
import json
import platform
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from fnmatch import fnmatch
from pathlib import Path

from refdist.render.agents import AGENTS_FOLDER
from tests.agents.box import RigError
from tests.agents.check import logs_of, measure
from tests.agents.driver import driver_of
from tests.agents.filler import Filler
from tests.support.commands import ROOT

RECORDINGS = ROOT / "tests/fixtures/recordings"


def log_files(agent, home):
    logs = logs_of(agent)
    for folder in logs.folders:
        for path in (home / logs.home).glob("*" if folder == "." else f"{folder}/**/*"):
            if path.is_file() and any(fnmatch(path.name, name) for name in logs.files):
                yield path


def copy_database(source, target, filler, emptied):
    with tempfile.TemporaryDirectory() as scratch:
        # Opening the original would fold its -wal file into it.
        for part in source.parent.glob(f"{source.name}*"):
            shutil.copy(part, scratch)
        with closing(sqlite3.connect(Path(scratch, source.name), isolation_level=None)) as database:
            database.create_function("filled", 1, filler.text)
            run = database.execute
            # A search index holds the words again.
            indexes = "type = 'trigger' OR sql LIKE 'CREATE VIRTUAL%'"
            for kind, name in run(f"SELECT type, name FROM sqlite_master WHERE {indexes}").fetchall():
                run(f'DROP {kind} "{name}"')
            for table in emptied:
                run(f"DELETE FROM [{table}]")
            columns = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
            for table, column in run(f"{columns} WHERE t.type = 'table'").fetchall():
                run(f"UPDATE [{table}] SET [{column}] = filled([{column}]) WHERE typeof([{column}]) = 'text'")
            run("PRAGMA journal_mode = DELETE")
            run("PRAGMA page_size = 512")
            run("VACUUM INTO ?", [str(target)])


def note_version(agent, version):
    """The manual's table reads it there, since the wheel has no recordings."""
    path = AGENTS_FOLDER / agent / "agent.json"
    noted = rf'\1"ranVersion": "{version}",\1"checked"'
    path.write_text(re.sub(r'(\n +)(?:"ranVersion": ".*",\s+)?"checked"', noted, path.read_text()))


def instructions_in(request):
    """The system prompt and the tools. Codex also sends some as items of its input."""
    items = [item for item in request.get("input", []) if item.get("role") == "developer" or "tools" in item]
    return [*items, *(request[key] for key in request if key not in ("messages", "input", "contents"))]


def record(ledger, home):
    agent, driver = ledger["agent"], driver_of(ledger["agent"])
    filler = Filler([instructions_in(call["request"]) for call in ledger["calls"]], driver.kept)
    folder, kernel = RECORDINGS / agent, platform.release()
    shutil.rmtree(folder, ignore_errors=True)
    for source in log_files(agent, home):
        target = folder / "logs" / source.relative_to(home / logs_of(agent).home)
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.suffix == ".db":
            copy_database(source, target, filler, driver.emptied)
        else:
            text = filler.file(source.read_text()).replace(kernel, "x" * len(kernel))
            Path(f"{target}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    calls = [json.dumps({key: call[key] for key in call if key != "request"}) for call in ledger["calls"]]
    about = json.dumps(ledger | {"calls": []}).removesuffix("]}")
    (folder / "ledger.json").write_text(about + "\n" + ",\n".join(calls) + "\n]}\n")
    note_version(agent, ledger["version"])
    whole, filled = measure(home / logs_of(agent).home), measure(folder / "logs")
    for each in (whole, filled):
        each["rows"] = {row["id"]: row.get("local") for row in each["comparisons"] if "id" in row}
    for part in ("totals", "figures", "uncached", "rows"):
        if changed := [name for name in whole[part] if whole[part][name] != filled[part].get(name)]:
            raise RigError(
                f"Filler changed {', '.join(changed)}. Add the reader's words to the driver's `kept`."
            )
