"""Builds log rows. Times are seconds after noon UTC on 1 September 2026."""

import base64
import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

FIXTURES = Path(__file__).parents[2] / "fixtures" / "logs"
START = datetime(2026, 9, 1, 12, tzinfo=UTC)
DAY = 86_400


def as_bytes(content, **options):
    if isinstance(content, bytes):
        return content
    options = options or {"separators": (",", ":")}
    return "".join(json.dumps(row, **options) + "\n" for row in content).encode()


def encoded(files):
    """{path: bytes or rows}, or a list of such pairs, in a form that JSON can carry."""
    pairs = files.items() if isinstance(files, dict) else files
    return [[path, base64.b64encode(as_bytes(content)).decode()] for path, content in pairs]


def case_files(name):
    folder = FIXTURES / "cases" / name
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return [(path.relative_to(folder.parent).as_posix(), path.read_bytes()) for path in paths]


def stamp(seconds):
    return (START + timedelta(seconds=seconds)).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def uuid7(seconds):
    digits = f"{int((START.timestamp() + seconds) * 1000):012x}"
    return f"{digits[:8]}-{digits[8:]}-7000-8000-000000000000"


class Claude:
    """The rows of one Claude Code thread."""

    def __init__(self, session="s1", subagent=None):
        self.name = f"{session}-{subagent}" if subagent else session
        self.fields = {"sessionId": session, "isSidechain": bool(subagent)}
        if subagent:
            self.fields["agentId"] = subagent

    def row(self, at, kind, **fields):
        return {**self.fields, "type": kind, "uuid": f"{self.name}-{at}", "timestamp": stamp(at), **fields}

    def user(self, at, content="Count the jars.", **fields):
        return self.row(at, "user", message={"role": "user", "content": content}, **fields)

    def call(self, at, prompt=1000, cached=0, output=10, *, tools=(), request=None, **message):
        usage = {
            "input_tokens": 0,
            "cache_creation_input_tokens": prompt - cached,
            "cache_read_input_tokens": cached,
            "output_tokens": output,
        }
        content = [{"type": "tool_use", "id": tool, "name": "Bash", "input": {}} for tool in tools]
        defaults = {"id": f"msg-{self.name}-{at}", "model": "one", "stop_reason": "end_turn", "usage": usage}
        message = {**defaults, "content": content, **message}
        request = f"req-{message['id']}" if request is None else request
        return self.row(at, "assistant", message=message, **({"requestId": request} if request else {}))

    def error(self, at):
        return {**self.call(at), "isApiErrorMessage": True}

    def result(self, at, tool, **logged):
        return self.user(at, [{"type": "tool_result", "tool_use_id": tool}], toolUseResult=logged)

    def compaction(self, at):
        return self.row(at, "system", subtype="compact_boundary")

    def echo(self, row, **data):
        inner = {
            key: value for key, value in row.items() if key not in ("sessionId", "isSidechain", "agentId")
        }
        return self.row(0.5, "progress", data={"type": "agent_progress", "message": inner, **data})


def codex(at, kind, **payload):
    return {"timestamp": stamp(at), "type": kind, "payload": payload}


def meta(at, **fields):
    return codex(at, "session_meta", **{"id": uuid7(at), **fields})


def turn(at, text="Count the jars.", **context):
    context = {"turn_id": uuid7(at), "model": "one", **context}
    return [codex(at, "turn_context", **context), codex(at, "event_msg", type="user_message", message=text)]


def answer(at):
    return codex(at, "response_item", type="message", role="assistant", content=[])


def tool(at, call_id="call_1", kind="function_call"):
    return codex(at, "response_item", type=kind, call_id=call_id)


def output(at, call_id="call_1", text="ok"):
    return codex(at, "response_item", type="function_call_output", call_id=call_id, output=text)


def usage(prompt, cached=0, output=10):
    return {"input_tokens": prompt, "cached_input_tokens": cached, "output_tokens": output}


def count(at, last, total=None):
    info = {"last_token_usage": last, "total_token_usage": total or last}
    return codex(at, "event_msg", type="token_count", info=info)


def record(at, response, last):
    return codex(at, "token_usage_record", response_id=response, usage=last)


def restamped(rows, at):
    return [{**row, "timestamp": stamp(at)} for row in rows]


def pick(reading, names):
    """The named totals and figures of a reading; None for one that it lacks."""
    values = {name: figure["value"] for name, figure in reading["figures"].items()} | reading.get(
        "totals", {}
    )
    return {name: values.get(name) for name in names}
