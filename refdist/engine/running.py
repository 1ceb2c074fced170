"""Puts one request to web/host/terminal/main.js, which describes it and the answer."""

import json
import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, BinaryIO

from refdist.base.clock import timestamp
from refdist.base.problems import RefdistError, printable
from refdist.engine import deno
from refdist.engine.choices import Filter, beside_of
from refdist.engine.price_cache import cached_prices
from refdist.project import Project
from refdist.render.catalog import catalog
from refdist.render.web import WEB_FOLDER

MAIN = WEB_FOLDER / "host/terminal/main.js"
MAX_TEXT_BYTES = 1_000_000
# The engine tells a packed log by its name.
PACKED = {b"\x1f\x8b": ".jsonl.gz", b"\x28\xb5\x2f\xfd": ".jsonl.zst"}

Input = Path | str | BinaryIO
"""A file or folder, pasted text, or a pipe."""


@dataclass(frozen=True)
class Answer:
    document: dict[str, Any]
    text: str
    problems: tuple[str, ...]


def ask(
    inputs: Sequence[Input],
    narrowed: Filter,
    *,
    folder: Path,
    now: datetime,
    beside: str | None = None,
    all_rows: bool = False,
    width: int | None = None,
    progress: bool = False,
) -> Answer:
    """Raises `RefdistError` if nothing gave a figure."""
    with TemporaryDirectory(prefix="refdist-compare-") as name:
        scratch = Path(name)
        given = [_as_request(each, scratch) for each in inputs]
        paths = [Path(each["path"]) for each in given if "path" in each]
        # A database keeps its latest rows in a file beside it.
        readable = paths + [Path(f"{path}-wal") for path in paths if path.is_file()]
        # Deno loads its modules while the sets are loaded here.
        with deno.started(MAIN, readable, scratch, show_stderr=progress) as process:
            project = Project.find(folder.resolve())
            known = catalog(project.library(now), project.settings.applicability_months)
            request = {
                "catalog": known,
                "prices": cached_prices(),
                "inputs": given,
                "filter": narrowed,
                "beside": None if beside is None else beside_of(beside, known["rows"]),
                "all": all_rows,
                "width": width,
                "now": timestamp(now),
                "progress": progress,
            }
            output, errors = process.communicate(json.dumps(request).encode())
    if process.returncode:
        said = map(printable, (errors or b"").decode(errors="replace").splitlines())
        raise RefdistError("\n".join([f"Deno ended with status {process.returncode}.", *said]))
    answer = json.loads(output)
    problems = tuple(map(printable, answer["problems"]))
    if not answer["document"]:
        raise RefdistError("\n  ".join(["Nothing gave a figure.", *problems]))
    return Answer(answer["document"], answer["text"], problems)


def _as_request(given: Input, scratch: Path) -> dict[str, str]:
    if isinstance(given, str):
        return {"text": given}
    if not isinstance(given, Path):
        return _piped(given, scratch)
    if given.is_fifo():
        with given.open("rb") as pipe:
            return _piped(pipe, scratch)
    if not (given.is_file() or given.is_dir()):
        raise RefdistError(printable(f"{given} is not a file or a folder. Typed figures are piped to -."))
    # A link keeps its own name, which may tell whose logs these are. Only the system can follow "..".
    path = given.resolve() if os.pardir in given.parts else given.absolute()
    return {"path": os.fsencode(path).decode(errors="replace")}


def _piped(pipe: BinaryIO, scratch: Path) -> dict[str, str]:
    """Short UTF-8 is a paste. All else is a file, which the engine decodes, unpacks and reads in pieces."""
    head = pipe.read(MAX_TEXT_BYTES)
    if len(head) < MAX_TEXT_BYTES and b"\0" not in head:
        with suppress(UnicodeDecodeError):
            return {"text": head.decode("utf-8-sig")}
    ending = next((ending for start, ending in PACKED.items() if head.startswith(start)), "")
    path = Path(mkdtemp(dir=scratch)) / f"piped{ending}"
    with path.open("wb") as file:
        file.write(head)
        shutil.copyfileobj(pipe, file)
    return {"path": str(path)}
