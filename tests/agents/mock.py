"""A model server that answers from the script, and keeps a ledger of what it was asked and what it reported.

A protocol is a module with three functions:

    read(path, body)       a Request, or None if this is no call of a model
    write(reply, request)  the content type and the text of the response
    other(path, body)      the status and the JSON for whatever is no call of a model
"""

import json
import re
import threading
import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.agents.script import ANSWER, SUBAGENT, SUMMARY, THOUGHT, Step
from tests.agents.texts import prose

PART = re.compile(r"\[\[(\w+)\]\]")
OVERLOADED = {"type": "error", "error": {"type": "overloaded_error", "code": 503, "message": "Overloaded"}}
MOST_REQUESTS = 200


@dataclass
class Request:
    path: str
    body: dict
    model: str
    system: str
    user_texts: list[str]  # One for each message, without tool results.
    tools: dict[str, dict]  # Definitions by name.
    contents: list[tuple[str, object]]
    """All that the model is given, in order: "user" or a part's name, with a text or a JSON value."""


@dataclass
class Usage:
    prompt: int  # With the cached and the written.
    cached: int
    written: int
    output: int  # With the reasoning.
    reasoning: int


@dataclass
class Call:
    id: str
    name: str
    arguments: object
    fails: bool = False


@dataclass
class Reply:
    """A protocol sets to zero any part of `usage` that it cannot report. The ledger is written afterwards."""

    number: int
    purpose: str  # "step", "subagent", or what the driver calls it.
    usage: Usage
    text: str
    thought: str
    calls: list[Call] = field(default_factory=list)


@cache
def o200k():
    import bpe_openai  # Only here, since `make test` does not install it.

    return bpe_openai.get_encoding("o200k_base")


def tokens(value):
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return len(o200k().encode_ordinary(text))


def part_of(role, value):
    if role != "user":
        return role
    return "summary" if SUMMARY in value else "prompt" if PART.search(value) else "injected"


def tokens_by_part(request):
    """The truth, from the request alone. The current turn starts at the last prompt."""
    parts = [part_of(*each) for each in request.contents]
    turn = max((index for index, part in enumerate(parts) if part == "prompt"), default=0)
    counts = Counter()
    for index, (part, (_, value)) in enumerate(zip(parts, request.contents, strict=True)):
        earlier = index < turn and part in ("prompt", "reply", "result")
        counts[f"earlier {part}" if earlier else part] += tokens(value)
    return counts


def events(*named):
    """Server-sent events, from objects that have their name as `type`."""
    return "text/event-stream", "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in named)


class Mock:
    def __init__(self, driver):
        self.driver = driver
        self.prompt = None
        self.ledger = []
        self.taken = Counter()
        self.lock = threading.Lock()

    def answer(self, path, body):
        protocol = self.driver.protocol
        request = protocol.read(path, body)
        if request is None:
            status, answer = protocol.other(path, body)
            return status, "application/json", json.dumps(answer)
        if len(self.ledger) >= MOST_REQUESTS:
            return 400, "application/json", json.dumps({"error": {"message": "The agent is in a loop."}})
        purpose, step = self._next(request)
        entry = {"prompt": self.prompt.name, "purpose": purpose, "model": request.model, "time": time.time()}
        if step.overloaded:
            self.ledger.append(entry | {"status": 503, "request": body})
            return 503, "application/json", json.dumps(OVERLOADED)
        parts = tokens_by_part(request)
        reply = self._reply(request, purpose, step, parts.total())
        response = protocol.write(reply, request)
        tools = [{"name": call.name, "fails": call.fails} for call in reply.calls]
        logged = purpose not in self.driver.unlogged
        facts = {"status": 200, "logged": logged, "usage": asdict(reply.usage), "tools": tools}
        self.ledger.append(entry | facts | {"parts": parts, "request": body})
        return 200, *response

    def _next(self, request):
        purpose = self.driver.purpose(request)
        if purpose not in ("step", "subagent"):
            return purpose, Step()
        if PART.findall("\n".join(request.user_texts))[-1:] == [SUBAGENT.name]:
            purpose = "subagent"
        prompt = SUBAGENT if purpose == "subagent" else self.prompt
        self.taken[prompt.name] += 1
        # An agent may ask again, as when a subagent reports from the background.
        return purpose, next(iter(prompt.steps[self.taken[prompt.name] - 1 :]), Step())

    def _reply(self, request, purpose, step, counted):
        number = len(self.ledger) + 1
        prompt = self.driver.full_prompt if step.fills_window else counted
        calls = [
            Call(f"call_{number:03}_{index}", *self.driver.tool(tool, request), tool.fails)
            for index, tool in enumerate(step.tools)
        ]
        said = f"{SUMMARY}\n{prose(40)}" if purpose == "compaction" else f"{ANSWER}\n{step.said}"
        text, thought = (step.said if calls else said).strip(), f"{THOUGHT}\n{step.thought}".strip()
        output = sum(
            map(tokens, [thought, text, *(x for call in calls for x in (call.name, call.arguments))])
        )
        # No two calls have the same counts, so that one cannot stand in for another.
        cached = max(prompt * 3 // 4 - number, 0) if number > 1 else 0
        usage = Usage(prompt, cached, written=prompt // 8, output=output, reasoning=tokens(thought))
        reply = Reply(number, purpose, usage, text, thought, calls)
        self.driver.amend(reply, request)
        return reply


@contextmanager
def serving(mock):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            with mock.lock:
                status, kind, text = mock.answer(self.path, json.loads(sent or "{}"))
            time.sleep(0.05)  # So that a call takes time.
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(text.encode())))
            self.end_headers()
            self.wfile.write(text.encode())

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
