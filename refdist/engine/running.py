"""Puts one request to web/host/terminal/main.js, which describes it and the answer."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from refdist.base.clock import timestamp
from refdist.base.problems import RefdistError, printable
from refdist.engine import deno
from refdist.engine.choices import Filter, beside_of
from refdist.engine.sources import Source, Sources
from refdist.engine.time_zone import zone_setting
from refdist.render.web import WEB_FOLDER

MAIN = WEB_FOLDER / "host/terminal/main.js"


@dataclass(frozen=True)
class Answer:
    document: dict[str, Any]
    text: str
    problems: tuple[str, ...]


def ask(
    given: Sequence[Source],
    narrowed: Filter,
    *,
    folder: Path,
    now: datetime,
    beside: str | None = None,
    all_rows: bool = False,
    width: int | None = None,
    progress: bool = False,
    as_json: bool = True,
) -> Answer:
    """Raises `RefdistError` if nothing gave a figure."""
    with TemporaryDirectory(prefix="refdist-compare-") as name:
        scratch = Path(name)
        sources = Sources(scratch / "sources")
        for source in given:
            sources.add(source)
        request = {
            "inputs": sources.described,
            "filter": narrowed,
            "all": all_rows,
            "width": width,
            "now": timestamp(now),
            "progress": progress,
            "json": as_json,
        }
        with deno.started(
            MAIN, sources.readable, scratch, zone_setting(now), show_stderr=progress
        ) as process:
            assert process.stdin
            # Deno reads the logs while the sets are loaded here. If it has ended, its status says why.
            with suppress(BrokenPipeError):
                process.stdin.write(_line(request))
                process.stdin.flush()
            output, errors = process.communicate(_line(_published(folder, now, beside)))
    if process.returncode:
        said = map(printable, (errors or b"").decode(errors="replace").splitlines())
        raise RefdistError("\n".join([f"Deno ended with status {process.returncode}.", *said]))
    answer = json.loads(output)
    problems = tuple(map(printable, answer["problems"]))
    if not answer["document"]:
        raise RefdistError("\n  ".join(["Nothing gave a figure.", *problems]))
    return Answer(answer["document"], answer["text"], problems)


def _published(folder: Path, now: datetime, beside: str | None) -> dict[str, Any]:
    # Late: importing these takes longer than running them.
    from refdist.engine.price_cache import cached_prices
    from refdist.project import Project
    from refdist.render.catalog import catalog

    project = Project.find(folder.resolve())
    known = catalog(project.library(now), project.settings.applicability_months)
    chosen = None if beside is None else beside_of(beside, known)
    return {"catalog": known, "prices": cached_prices(), "beside": chosen}


def _line(fields: dict[str, Any]) -> bytes:
    return f"{json.dumps(fields)}\n".encode()
