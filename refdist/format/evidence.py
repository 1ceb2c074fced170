"""Whether a figure follows from its evidence. This needs no source, so every load asks it."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from pydantic import ValidationError

from refdist.base.problems import Fault, Place, quote
from refdist.format.arithmetic import OPERAND, Printed, Unsound, half_last_digit, worked_out
from refdist.format.models import Evidence, Excerpt

# JSON drops trailing zeros, so 0.9 has to count as 0.900, or it would pass for 94%.
FEWEST_DIGITS = 3
COMPARE = "Check the figure and its evidence against the source."


def evidence_faults(place: Place, figure: dict[str, Any], unit: object) -> Iterator[Fault]:
    """Takes the figure's JSON. Evidence of the wrong shape is passed over: the models report it."""
    if "evidence" not in figure:
        return
    try:
        evidence = Evidence.model_validate(figure["evidence"])
    except ValidationError:
        return
    place = (*place, "evidence")
    if gaps := [Fault(place, *gap) for gap in _gaps(evidence)]:
        yield from gaps
        return
    operands = {}
    for excerpt in evidence.excerpts:
        try:
            printed = Printed.read(f"{excerpt.found}{excerpt.unit or ''}")
            if OPERAND.fullmatch(excerpt.field):
                operands[excerpt.field] = printed.amount
            elif printed.units is not None and unit not in printed.units:
                raise Unsound(f"This is not in the figure's unit, {quote(unit)}.")
            else:
                _require(figure, excerpt.field, printed.amount, printed.rounding)
        except Unsound as error:
            yield Fault(place, str(error), COMPARE, quote(excerpt.found))
            return
    if evidence.arithmetic:
        try:
            _require(figure, "value", worked_out(evidence.arithmetic, operands), Decimal(0))
        except Unsound as error:
            yield Fault((*place, "arithmetic"), str(error), COMPARE, quote(evidence.arithmetic))


def _gaps(evidence: Evidence) -> Iterator[tuple[str, str]]:
    in_git = evidence.commit and evidence.path
    if bool(evidence.url) == bool(evidence.repository) or not (evidence.url or in_git):
        yield "This does not name one file.", 'Give "repository", "commit" and "path", or else "url".'
    if not all(map(_is_placed, evidence.excerpts)):
        yield "Characters need one place.", 'Give "found" with either "line" or "pointer".'
    fields = [excerpt.field for excerpt in evidence.excerpts]
    if len(set(fields)) < len(fields):
        yield "Two parts have the same field.", "Give each its own."
    letters = set(filter(OPERAND.fullmatch, fields))
    if letters != set(OPERAND.findall(evidence.arithmetic or "")):
        yield "The letters of the sum are not those of the parts.", "Give one part for each letter."
    elif not letters and (evidence.arithmetic or "value" not in fields):
        yield "Nothing in the file gives the value.", 'Give "found", or "parts" and their "arithmetic".'


def _is_placed(excerpt: Excerpt) -> bool:
    return bool(excerpt.found) and bool(excerpt.line) != bool(excerpt.pointer)


def _require(figure: dict[str, Any], field: str, amount: Decimal, rounding: Decimal) -> None:
    """Either may be the other one rounded."""
    if type(figure.get(field)) not in (int, float):
        raise Unsound(f"The figure has no number under {quote(field)}.")
    stated = Decimal(str(figure[field])).normalize()
    if not stated.is_finite():
        return
    coarsest = Decimal(5).scaleb(stated.adjusted() - FEWEST_DIGITS)
    if abs(stated - amount) > max(rounding, min(half_last_digit(stated), coarsest) if stated else 0):
        raise Unsound(f"This gives {float(amount):.10g}, but the figure's {field} is {figure[field]}.")
