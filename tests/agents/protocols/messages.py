"""Anthropic's Messages API."""

import json

from tests.agents.mock import Request, events


def text_of(content):
    if isinstance(content, str):
        return content
    return "\n".join(block["text"] for block in content if block["type"] == "text")


def contents_of(body):
    yield "system", text_of(body.get("system", ""))
    for tool in body.get("tools", []):
        if not tool.get("defer_loading"):
            yield "definitions", {key: tool.get(key) for key in ("name", "description", "input_schema")}
    for message in body["messages"]:
        role = {"user": "user", "assistant": "reply", "system": "developer"}[message["role"]]
        content = message["content"]
        for block in [{"type": "text", "text": content}] if isinstance(content, str) else content:
            if block["type"] == "tool_result":
                yield "result", text_of(block["content"])
            elif block["type"] == "tool_use":
                yield from [(role, block["name"]), (role, block["input"])]
            else:
                yield role, block[block["type"]]  # Text or thinking.


def read(path, body):
    if not path.partition("?")[0].endswith("/messages"):
        return None
    asked = [text_of(message["content"]) for message in body["messages"] if message["role"] == "user"]
    tools = {tool["name"]: tool for tool in body.get("tools", [])}
    system = text_of(body.get("system", ""))
    return Request(path, body, body["model"], system, [*filter(None, asked)], tools, [*contents_of(body)])


def other(path, body):
    if "/count_tokens" in path:
        return 200, {"input_tokens": len(json.dumps(body)) // 4}
    return 404, {"type": "error", "error": {"type": "not_found_error", "message": "Not found"}}


def write(reply, request):
    counts = reply.usage
    usage = {
        "input_tokens": counts.prompt - counts.cached - counts.written,
        "cache_read_input_tokens": counts.cached,
        "cache_creation_input_tokens": counts.written,
        "cache_creation": {"ephemeral_5m_input_tokens": counts.written, "ephemeral_1h_input_tokens": 0},
        "output_tokens": counts.output,
        "output_tokens_details": {"thinking_tokens": counts.reasoning},
    }
    blocks = [{"type": "thinking", "thinking": reply.thought, "signature": f"sig_{reply.number:03}"}]
    blocks += [{"type": "text", "text": reply.text}] if reply.text else []
    blocks += [{"type": "tool_use", "id": c.id, "name": c.name, "input": c.arguments} for c in reply.calls]
    stop = {"stop_reason": "tool_use" if reply.calls else "end_turn", "stop_sequence": None}
    message = {"id": f"msg_{reply.number:03}", "type": "message", "role": "assistant", "model": request.model}
    if not request.body.get("stream"):
        return "application/json", json.dumps(message | stop | {"content": blocks, "usage": usage})
    # As the real server does, it starts with a placeholder for the output.
    early = usage | {"output_tokens": 1, "output_tokens_details": None}
    return events(
        {"type": "message_start", "message": message | {"content": [], "stop_reason": None, "usage": early}},
        *(event | {"index": index} for index, block in enumerate(blocks) for event in streamed(block)),
        {"type": "message_delta", "delta": stop, "usage": usage},
        {"type": "message_stop"},
    )


def streamed(block):
    if block["type"] == "text":
        empty, deltas = {"text": ""}, [{"type": "text_delta", "text": block["text"]}]
    elif block["type"] == "thinking":
        empty = {"thinking": "", "signature": ""}
        deltas = [{"type": f"{key}_delta", key: block[key]} for key in empty]
    else:
        empty = {"input": {}}
        deltas = [{"type": "input_json_delta", "partial_json": json.dumps(block["input"])}]
    yield {"type": "content_block_start", "content_block": block | empty}
    yield from ({"type": "content_block_delta", "delta": delta} for delta in deltas)
    yield {"type": "content_block_stop"}
