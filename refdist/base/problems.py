"""What refdist refuses, and how it says so."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

Place = tuple[str | int, ...]

MAX_QUOTE_LENGTH = 80


def printable(text: str) -> str:
    """The text with all that a terminal would act on, or hide, spelled out."""
    return "".join(each if each.isprintable() else f"\\u{ord(each):04x}" for each in text)


def _shorten(text: str) -> str:
    return text if len(text) <= MAX_QUOTE_LENGTH else text[:MAX_QUOTE_LENGTH] + "…"


def quote(value: object) -> str:
    return printable(_shorten(json.dumps(value, ensure_ascii=False, default=str)))


def spell_place(place: Place) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{_shorten(step)}" for step in place)
    return "".join(steps).removeprefix(".")


@dataclass(frozen=True, kw_only=True)
class Problem:
    """One reason for a refusal. `place` and `value` are empty where it concerns the whole file."""

    file: str
    place: str = ""
    value: str = ""
    reason: str
    remedy: str

    def __str__(self) -> str:
        subject = " = ".join(filter(None, (self.place, self.value)))
        return printable(": ".join(filter(None, (self.file, subject, f"{self.reason} {self.remedy}"))))


class RefdistError(Exception):
    """An error whose message is meant for the user."""


class Refused(RefdistError):
    """One or more sets were refused; `problems` says why."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        count = len(self.problems)
        heading = f"{count} problem{'' if count == 1 else 's'} found:"
        return "\n".join([heading, *(f"  {problem}" for problem in self.problems)])


@dataclass(frozen=True)
class Fault:
    """A problem as a rule finds it, before the file is named."""

    place: Place
    reason: str
    remedy: str
    value: str = ""

    def within(self, file: str) -> Problem:
        place = spell_place(self.place)
        return Problem(file=file, place=place, value=self.value, reason=self.reason, remedy=self.remedy)
