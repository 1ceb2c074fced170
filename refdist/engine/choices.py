"""Turns what someone typed into the choices that the page's controls would hold."""

import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict

from refdist.base.dates import month_around, read_span
from refdist.base.problems import RefdistError, printable, quote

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
        first, last = _span(month, today)
        if first == last:
            raise RefdistError(f"{quote(month)} is a day. Write a month like 2026-11.")
    if first is not None:
        narrowed["from"] = _span(str(first), today)[0].isoformat()
    if last is not None:
        narrowed["to"] = _span(str(last), today)[1].isoformat()
    if "from" in narrowed and "to" in narrowed and narrowed["from"] > narrowed["to"]:
        raise RefdistError(f"The range ends on {narrowed['to']}, before it starts on {narrowed['from']}.")
    if agent is not None:
        from refdist.render.agents import described_agents  # Late, as it brings pydantic.

        names = {each.id: (each.name, *each.aliases) for each in described_agents()}
        narrowed["agent"] = _chosen(agent, names, "agent")
    if model is not None:
        if not model.strip():
            raise RefdistError("The model is blank. Name one, or leave the choice out.")
        narrowed["model"] = model.strip()
    if previous:
        narrowed["previous"] = True
    return narrowed


def beside_of(written: str, catalog: Mapping[str, Any]) -> str:
    """A study's id, a citation or an added set's name. What fits several citations may mean their study."""
    rows = catalog["rows"]
    studies = {study["id"]: (study["name"],) for study in catalog["studies"]}
    cited = {row["citation"]: (row["publication"],) for row in rows}
    cited |= {row["set"]: () for row in rows if "set" in row}
    if written in cited:
        return written
    whole = [id_ for id_, (name,) in studies.items() if _plain(written) in (_plain(id_), _plain(name))]
    for fitting in (whole, _fitting(written, cited), _fitting(written, studies)):
        if len(fitting) == 1:
            return fitting[0]
    return _chosen(written, studies | cited, "study, publication or set")


def _span(written: str, today: date) -> tuple[date, date]:
    """The first and the last day of that day or month. Without a year, it is the latest that has begun."""
    text = re.sub(r"[\s,./_–-]+", " ", written.lower()).strip()
    yesterday, last_month = today - timedelta(days=1), today.replace(day=1) - timedelta(days=1)
    relative = {
        "today": (today, today),
        "yesterday": (yesterday, yesterday),
        **dict.fromkeys(("this", "this month"), month_around(today)),
        **dict.fromkeys(("last", "last month"), month_around(last_month)),
    }
    if span := relative.get(text) or read_span(re.sub(r"^(\d{4})(\d\d)(\d\d)?$", r"\1 \2 \3", text)):
        return span
    # Only after a month's name can a year be missing: "Nov 26" may be a day or a year.
    for year in (today.year, today.year - 1) if text[-1:].isalpha() else ():
        if (span := read_span(f"{text} {year}")) and span[0] <= today:
            return span
    raise RefdistError(
        f"{quote(written)} is not a date that can be read in only one way. "
        "Write a day like 2026-11-03 or 3 Nov 2026, or a month like 2026-11, November or last."
    )


def _plain(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def _fitting(written: str, names: Mapping[str, Sequence[str]]) -> list[str]:
    """The keys that may be meant: by itself, by a whole name, or by a part of one."""
    if written in names:
        return [written]
    wanted = _plain(written)
    plain = {key: [_plain(name) for name in (key, *others)] for key, others in names.items() if wanted}
    return [key for key, own in plain.items() if wanted in own] or [
        key for key, own in plain.items() if any(wanted in name for name in own)
    ]


def _chosen(written: str, names: Mapping[str, Sequence[str]], kind: str) -> str:
    fitting = _fitting(written, names)
    if len(fitting) == 1:
        return fitting[0]
    choices = (
        printable(f"  {key}" + "".join(f" ({name})" for name in names[key][:1] if name != key))
        for key in fitting or names
    )
    heading = f"{quote(written)} fits {'more than one' if fitting else 'no'} {kind}. Choose from:"
    raise RefdistError("\n".join([heading, *choices]))
