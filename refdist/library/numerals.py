"""Numbers as the site shows them. web/core/format.js does the same in the browser."""

from decimal import ROUND_HALF_UP, Decimal

from refdist.format.models import Unit


def _rounded(number: Decimal, decimals: int) -> str:
    # Half up, as browsers and people round; Python's own formatting rounds half to even.
    text = f"{number.quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP):,f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def format_number(value: float) -> str:
    """Four significant digits, or the whole number if that has more."""
    number = abs(Decimal(repr(value)))
    return _rounded(number, max(0, 3 - number.adjusted()))


def counted(count: float, noun: str) -> str:
    shown = format_number(count)
    return f"{shown} {noun}{'' if shown == '1' else 's'}"


def format_round_duration(seconds: float) -> str:
    """In the largest unit that divides it: for the ends of a range, not for a measurement."""
    size, unit = next(
        (each for each in ((3600, "h"), (60, "min")) if seconds and seconds % each[0] == 0), (1, "s")
    )
    return f"{format_number(seconds / size)}\u00a0{unit}"


def _duration(seconds: float) -> str:
    """To one decimal, in a unit that keeps three digits; in the next one up if that loses none."""
    if seconds >= 36_000:
        return f"{_rounded(Decimal(repr(seconds / 3600)), 1)} h"
    if seconds >= 600:
        shown, unit, larger = _rounded(Decimal(repr(seconds / 60)), 1), "min", "h"
    else:
        shown, unit, larger = format_number(seconds), "s", "min"
    amount = float(shown)
    return (
        f"{format_number(amount / 60)} {larger}" if amount >= 120 and amount % 6 == 0 else f"{shown} {unit}"
    )


def _money(usd: float) -> str:
    """Where one decimal would show, both digits of the cents do."""
    shown = format_number(usd)
    if shown[-2:-1] != ".":
        return f"${shown}"
    return f"${Decimal(repr(usd)).quantize(Decimal('0.01'), ROUND_HALF_UP):,f}"


def format_value(value: float, unit: Unit) -> str:
    match unit:
        case "share":
            shown = f"{_rounded(abs(Decimal(repr(value))) * 100, 1)}%"
            # Only none reads as none, and only all as all.
            return {"0%": "<0.1%", "100%": ">99.9%"}.get(shown, shown) if 0 < value < 1 else shown
        case "ratio":
            return f"{format_number(value)}×"
        case "tokens":
            return counted(value, "token")
        case "usd":
            return _money(value)
        case "seconds":
            return _duration(value)
        case "count":
            return format_number(value)
