"""From bytes to a JSON tree within the limits, and the refusals that hold at any depth."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from refdist.base.problems import Fault, Place, quote

MAX_BYTES = 8 * 1024 * 1024
MAX_ENTRIES = 20_000
MAX_DEPTH = 32
MAX_VALUES = 1_000_000

SPLIT_IT = "Split the document into several sets."
DECLARED_VERDICTS = {"verdict", "band", "status", "typicalrange"}
NEVER_DECLARED = "A verdict is computed from the reader's figure, never declared by a document."
# The closing quote is optional so that an unclosed string is passed over once, not once per quote.
STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
# Control characters, line separators, overrides of text direction, and halves of surrogate pairs.
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


class Unreadable(Exception):
    """A fault that leaves nothing further to check."""

    def __init__(self, reason: str, remedy: str, place: Place = (), value: str = "") -> None:
        self.fault = Fault(place, reason, remedy, value)


class JsonObject(dict[str, Any]):
    """Remembers repeated keys, which a plain dict would silently overwrite."""

    __slots__ = ("repeated",)

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        counts = Counter(key for key, _ in pairs) if len(self) < len(pairs) else {}
        self.repeated = tuple(key for key, count in counts.items() if count > 1)


def parse(content: bytes) -> JsonObject:
    """The document's tree, with tuples for arrays, as the frozen models want them."""
    tree = parse_object(content)
    if str(tree.get("schema")).startswith("refdist.comparison."):
        remedy = "Paste it into the compare page, or make a set from several with `refdist pool`."
        raise Unreadable("This is a saved comparison.", remedy, ("schema",), quote(tree["schema"]))
    _freeze(tree, ())
    return tree


def parse_object(content: bytes) -> JsonObject:
    if len(content) > MAX_BYTES:
        raise Unreadable("The document is over 8 MiB.", SPLIT_IT)
    text = _decode(content)
    if not text.strip():
        raise Unreadable("The document is empty.", "Give a JSON reference document.")
    if text.lstrip().startswith("<"):
        raise Unreadable("This is an HTML page, not JSON.", "Use the raw JSON file, or its address.")
    _check_shape(text)
    try:
        tree = json.loads(text, object_pairs_hook=JsonObject, parse_int=_integer)
    except json.JSONDecodeError as error:
        place = (f"line {error.lineno}, column {error.colno}",)
        nearby = quote(text[max(0, error.pos - 15) : error.pos + 15])
        remedy = "Look for a stray comma, a comment, a code fence, curly quotes or a cut-off end."
        raise Unreadable(f"This is not valid JSON ({error.msg}).", remedy, place, nearby) from None
    if not isinstance(tree, JsonObject):
        remedy = 'Wrap it in {"schema": …, "version": …, "source": …, "references": […]}.'
        raise Unreadable("The document is not a JSON object.", remedy, value=quote(tree))
    return tree


def forbidden_content(node: object, place: Place = ()) -> Iterator[Fault]:
    if isinstance(node, str):
        if found := CONTROL.search(node):
            reason = f"The text holds the control character U+{ord(found[0]):04X}."
            yield Fault(place, reason, "Remove it; write a line break or a tab as a space.", quote(node))
    elif isinstance(node, tuple):
        for index, item in enumerate(node):
            yield from forbidden_content(item, (*place, index))
    elif isinstance(node, JsonObject):
        for key in node.repeated:
            reason = "The key is repeated, so one of its values would be lost."
            yield Fault((*place, key), reason, "Keep one.", quote(node[key]))
        for key, value in node.items():
            if key.casefold() in DECLARED_VERDICTS:
                remedy = "Remove the key; give published percentiles as p10, p90 and so on."
                yield Fault((*place, key), NEVER_DECLARED, remedy, quote(value))
            yield from forbidden_content(value, (*place, key))


def _decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        place = (f"byte {error.start}",)
        raise Unreadable("The text is neither UTF-8 nor UTF-16.", "Save the file as UTF-8.", place) from None


def _check_shape(text: str) -> None:
    """Refuses by counting punctuation, before a parser spends memory or stack on it."""
    bare, strings = STRING.subn("", text, count=2 * MAX_VALUES)
    brackets = bare.encode().translate(None, NOT_BRACKETS)
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in brackets[:MAX_VALUES])
    if max(depths, default=0) > MAX_DEPTH:
        raise Unreadable(
            f"The document has over {MAX_DEPTH} levels of nesting.", "A valid one needs at most 7."
        )
    if max(bare.count(",") + 1, len(brackets), strings // 2 + 1) > MAX_VALUES:
        raise Unreadable(
            f"The document is over {MAX_ENTRIES:,} references or {MAX_VALUES:,} values.", SPLIT_IT
        )


def _integer(digits: str) -> int | float:
    # int() raises on thousands of digits; as a float, the number is refused in the usual way.
    return int(digits) if len(digits) < 20 else float(digits)


def _freeze(node: Any, place: Place) -> Any:
    if not isinstance(node, list | dict):
        return node
    if len(node) > MAX_ENTRIES:
        raise Unreadable(f"There are {len(node):,} entries; the limit is {MAX_ENTRIES:,}.", SPLIT_IT, place)
    if isinstance(node, list):
        return tuple(_freeze(item, (*place, index)) for index, item in enumerate(node))
    for key, value in node.items():
        node[key] = _freeze(value, (*place, key))
    return node
