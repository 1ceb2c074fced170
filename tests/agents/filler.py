"""Replaces a maker's prompts and tool descriptions with filler of the same length. Layout and tags stay."""

import json
import re

from tests.agents.script import ANSWER, NOTES, SCRIPT, SUBAGENT, SUMMARY, THOUGHT

OURS = [
    ANSWER,
    SUMMARY,
    THOUGHT,
    *NOTES.splitlines(),
    *(prompt.text.splitlines()[0] for prompt in (*SCRIPT, SUBAGENT)),
    *(tool.argument.splitlines()[0] for prompt in SCRIPT for step in prompt.steps for tool in step.tools),
]
TAG = r"</?[\w-]+(?: \w+)?>"
LETTER_OR_GAP = re.compile(r"[A-Za-z]|(?<=[A-Za-z]) (?=[A-Za-z])")
JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
JSON_CHARACTER = re.compile(r"\\u[dD][89abAB]..\\u....|\\u....|\\.|.")
OUTCOME = r"\w+ exited with code"
LONGEST_STATUS = 4
"""In words. A line such as "Wall time: 0.3 seconds" is part of the log's format."""
LONGEST_NOTE = 600
"""In characters. Even the short lines of a longer text are prose."""


def strings_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)


def is_json(text):
    try:
        return isinstance(json.loads(text), dict | list)
    except ValueError:
        return False


class Filler:
    def __init__(self, instructions, kept=()):
        self.known = {line.strip() for text in strings_in(instructions) for line in text.splitlines()}
        self.known |= {line.partition(": ")[2] for line in self.known}  # As in "- name: What it does."
        self.kept = re.compile("|".join([*map(re.escape, OURS), TAG, OUTCOME, *kept]))

    def file(self, text):
        return self.text(text) if is_json(text) else "\n".join(map(self.text, text.split("\n")))

    def text(self, text):
        if is_json(text):
            return JSON_STRING.sub(self._literal, text)
        return "\n".join(self._line(line, len(text) > LONGEST_NOTE) for line in text.split("\n"))

    def _literal(self, found):
        text = json.loads(found[0])
        filled = self.text(text)
        if filled == text:
            return found[0]
        # Readers go by lengths in bytes, so every escape stays as it was written.
        written = zip(JSON_CHARACTER.findall(found[0][1:-1]), filled, strict=True)
        return '"' + "".join(new if new == "x" and len(old) == 1 else old for old, new in written) + '"'

    def _line(self, line, in_prose):
        words = len(line.split())
        if words <= (1 if in_prose or line.strip() in self.known else LONGEST_STATUS):
            return line
        letters = list(LETTER_OR_GAP.sub("x", line))
        for found in self.kept.finditer(line):
            letters[found.start() : found.end()] = found[0]
        return "".join(letters)
