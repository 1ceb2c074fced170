"""Turns what someone typed into the choices that the page's controls would hold."""

import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict

from refdist.base.problems import RefdistError, printable, quote
from refdist.engine.dates import span_of
from refdist.render.agents import described_agents

Filter = TypedDict(
    "Filter", {"agent": str, "model": str, "from": str, "to": str, "previous": bool}, total=False
)


def path_of(written: str | PathLike[str]) -> Path:
    """An unset variable leaves a blank, which `Path` would take for the whole working folder."""
    if written == "":
        raise RefdistError("An input is blank. Name a file or a folder.")
    return Path(written)


def filter_of(
    *,
    agent: str | None,
    model: str | None,
    month: str | None,
    first: str | date | None,
    last: str | date | None,
    previous: bool,
    now: datetime,
) -> Filter:
    today = now.astimezone().date()
    narrowed: Filter = {}
    if month is not None:
        if first is not None or last is not None:
            raise RefdistError("Give a month or a range of days, not both.")
        first, last = span_of(month, today)
        if first == last:
            raise RefdistError(f"{quote(month)} is a day. Write a month like 2026-11.")
    if first is not None:
        narrowed["from"] = span_of(str(first), today)[0].isoformat()
    if last is not None:
        narrowed["to"] = span_of(str(last), today)[1].isoformat()
    if "from" in narrowed and "to" in narrowed and narrowed["from"] > narrowed["to"]:
        raise RefdistError(f"The range ends on {narrowed['to']}, before it starts on {narrowed['from']}.")
    if agent is not None:
        names = {each.id: (each.name, *each.aliases) for each in described_agents()}
        narrowed["agent"] = _chosen(agent, names, "agent")
    if model is not None:
        if not model.strip():
            raise RefdistError("The model is blank. Name one, or leave the choice out.")
        narrowed["model"] = model.strip()
    if previous:
        narrowed["previous"] = True
    return narrowed


def beside_of(written: str, rows: Sequence[Mapping[str, Any]]) -> str:
    """The citation, or the added set's name, among the catalog's rows."""
    publications = {row["citation"]: (row["publication"],) for row in rows}
    sets = {row["set"]: () for row in rows if "set" in row}
    return _chosen(written, {**publications, **sets}, "publication or set")


def _plain(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def _chosen(written: str, names: Mapping[str, Sequence[str]], kind: str) -> str:
    """The key that was meant: by itself, by a whole name, or by a part of one."""
    if written in names:
        return written
    wanted = _plain(written)
    plain = {key: [_plain(name) for name in (key, *others)] for key, others in names.items() if wanted}
    fitting = [key for key, own in plain.items() if wanted in own] or [
        key for key, own in plain.items() if any(wanted in name for name in own)
    ]
    if len(fitting) == 1:
        return fitting[0]
    choices = (
        printable(f"  {key}" + "".join(f" ({name})" for name in names[key][:1] if name != key))
        for key in fitting or names
    )
    heading = f"{quote(written)} fits {'more than one' if fitting else 'no'} {kind}. Choose from:"
    raise RefdistError("\n".join([heading, *choices]))
