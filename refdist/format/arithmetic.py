"""Numbers as a source prints them, and sums over them. A sum is parsed, and never run as code."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

LARGE = ("tokens", "count", "usd")
# What may follow a number: its factor, and the units that it suits.
SUFFIXES = {
    "%": ("0.01", ("share",)),
    **dict.fromkeys(("x", "×"), ("1", ("ratio",))),
    "ms": ("0.001", ("seconds",)),
    "s": ("1", ("seconds",)),
    **dict.fromkeys(("m", "min"), ("60", ("seconds",))),
    "h": ("3600", ("seconds",)),
    **dict.fromkeys(("k", "K"), ("1e3", LARGE)),
    "M": ("1e6", LARGE),
    "B": ("1e9", LARGE),
}
# The backslashes are LaTeX's.
PRINTED = re.compile(
    r"(?P<dollar>\\?\$)?(?P<digits>(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?(?:[eE][-+]?\d\d?)?)"
    rf"(?: ?\\?(?P<suffix>{'|'.join(SUFFIXES)}))?",
    re.ASCII,
)
OPERAND = re.compile(r"\b[a-z]\b")
OPERATORS: dict[type[ast.operator], Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
NOT_A_SUM = "A sum holds only numbers, the letters of its parts, + - * / and brackets."


class Unsound(Exception):
    """Characters or a sum that give no number."""


@dataclass(frozen=True)
class Printed:
    amount: Decimal
    rounding: Decimal
    """Half of the last digit."""
    units: tuple[str, ...] | None
    """Those that its signs allow, if it has any."""

    @classmethod
    def read(cls, characters: str) -> Self:
        if not (found := PRINTED.fullmatch(characters)):
            raise Unsound(f"This is not one number, after $ or before one of {' '.join(SUFFIXES)}.")
        digits = Decimal(found["digits"].replace(",", ""))
        factor, units = SUFFIXES.get(found["suffix"], ("1", None))
        if found["dollar"]:
            units = ("usd",) if "usd" in (units or LARGE) else ()
        return cls(digits * Decimal(factor), half_last_digit(digits) * Decimal(factor), units)


def half_last_digit(number: Decimal) -> Decimal:
    return Decimal("0.5").scaleb(int(number.as_tuple().exponent))


def worked_out(arithmetic: str, operands: Mapping[str, Decimal]) -> Decimal:
    def value(node: ast.expr) -> Decimal:
        match node:
            case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
                return OPERATORS[type(sign)](value(left), value(right))
            case ast.Constant(int() | float() as number):
                return Decimal(str(number))
            case ast.Name(letter) if letter in operands:
                return operands[letter]
        raise Unsound(NOT_A_SUM)

    if not re.fullmatch(r"[0-9.+\-*/() ]+", OPERAND.sub(" ", arithmetic)):
        raise Unsound(NOT_A_SUM)
    try:
        return value(ast.parse(arithmetic.strip(), mode="eval").body)
    except SyntaxError:
        raise Unsound(NOT_A_SUM) from None
    except ArithmeticError:
        raise Unsound("The sum divides by zero, or has no finite result.") from None
