"""Where a value lies along a plot. web/core/axis.js places the reader's marks to match."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from refdist.format.models import Unit
from refdist.library.numerals import format_number, format_round_duration

LOG_FROM_RATIO = 30
MAX_TICKS = 6
# Zero has no place on a log axis, so it gets a slot of its own before a break.
ZERO_SLOT_PERCENT = 12
# How much of 0 to 100% is drawn where all marks crowd one end. Each divides into four round steps.
SHARE_SPANS = (0.04, 0.08, 0.2, 0.4)
# A quarter to spare, so that a reader's figure is usually still on the plot.
ROOM = 1.25
POWERS_OF_TEN = [float(f"1e{power}") for power in range(-9, 16)]
ROUND_DURATIONS = [*POWERS_OF_TEN[:11], 60, 600, *(3600 * power for power in POWERS_OF_TEN[9:])]


@dataclass(frozen=True)
class Axis:
    unit: Unit
    low: float
    high: float
    ticks: Sequence[float]
    logarithmic: bool = False
    start: float = 0
    """The position of `low`; above 0 only where there is a slot for zero."""

    @property
    def is_partial(self) -> bool:
        """Whether it shows only a part of 0 to 100%."""
        return self.unit == "share" and (self.low, self.high) != (0, 1)

    def position(self, value: float) -> float:
        """In percent of the plot's width."""
        if not self.logarithmic:
            return round((value - self.low) / (self.high - self.low) * 100, 2)
        if value == 0:
            return 0
        along = math.log(max(value, self.low) / self.low) / math.log(self.high / self.low)
        return round(self.start + along * (100 - self.start), 2)

    def label(self, tick: float) -> str:
        match self.unit:
            case "share":
                return f"{tick * 100:g}%"
            case "seconds":
                return format_round_duration(tick)
            case "usd":
                return f"${_compact(tick)}"
            case "ratio":
                return f"{_compact(tick)}×"
            case _:
                return _compact(tick)

    def to_json(self) -> dict[str, float | bool]:
        return {"low": self.low, "high": self.high, "logarithmic": self.logarithmic, "start": self.start}


def axis_for(values: Sequence[float], unit: Unit) -> Axis:
    if unit == "share":
        return _shares(values)
    positive = [max(value, POWERS_OF_TEN[0]) for value in values if value > 0] or [1]
    if max(positive) / min(positive) >= LOG_FROM_RATIO:
        return _logarithmic(min(positive), max(positive), unit, has_zero=0 in values)
    reach = max(positive) * ROOM
    steps = (power * factor for power in POWERS_OF_TEN for factor in (1, 2, 5))
    if unit == "seconds" and reach > 120:
        size = 3600 if reach > 4 * 3600 else 60
        steps = (step * size for step in steps if step >= 1)
    step = next(step for step in steps if reach / step <= MAX_TICKS - 1)
    ticks = [index * step for index in range(math.ceil(reach / step) + 1)]
    return Axis(unit, 0, ticks[-1], ticks)


def axis_between(edges: Sequence[float]) -> Axis:
    """A log axis of tokens, whose ticks are those edges of ranges that have room for a label."""
    positive = sorted({*edges} - {0})
    axis = Axis("tokens", positive[0], positive[-1], (), True, ZERO_SLOT_PERCENT * (0 in edges))
    ticks: list[float] = []
    for edge in sorted(edges):
        if not ticks or axis.position(edge) - axis.position(ticks[-1]) >= ZERO_SLOT_PERCENT:
            ticks.append(edge)
    return replace(axis, ticks=ticks)


def _shares(values: Sequence[float]) -> Axis:
    ranges = [(low, span) for span in SHARE_SPANS for low in (0, 1 - span)] if len(set(values)) > 1 else []
    fitting = (
        (low, span) for low, span in ranges if (1 - min(values) if low else max(values)) * ROOM <= span
    )
    low, span = next(fitting, (0, 1))
    ticks = [round(low + span * step / 4, 2) for step in range(5)]
    return Axis("share", ticks[0], ticks[-1], ticks)


def _logarithmic(least: float, most: float, unit: Unit, *, has_zero: bool) -> Axis:
    stops = ROUND_DURATIONS if unit == "seconds" else POWERS_OF_TEN
    low = max(stop for stop in stops if stop <= least)
    high = min(stop for stop in stops if stop >= most)
    inside = [stop for stop in stops if low <= stop <= high]
    ticks = inside[:: math.ceil(len(inside) / MAX_TICKS)]
    return Axis(unit, low, high, [0, *ticks] if has_zero else ticks, True, ZERO_SLOT_PERCENT * has_zero)


def _compact(number: float) -> str:
    for size, suffix in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if number >= size:
            return f"{float(f'{number / size:.3g}'):g}{suffix}"
    return format_number(number)
