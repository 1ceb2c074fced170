"""OpenAI's Responses API."""

import json

from tests.agents.mock import Request, events


def text_of(content):
    if isinstance(content, str):
        return content
    return "\n".join(part.get("text") or part.get("encrypted_content", "") for part in content)


def by_name(tools, namespace=None):
    found = {}
    for tool in tools:
        if tool["type"] == "namespace":
            found |= by_name(tool["tools"], tool["name"])
        elif "name" in tool:
            found[tool["name"]] = tool | {"namespace": namespace}
    return found


def contents_of(body):
    system = body.get("instructions")
    if system:
        yield "system", system
    yield from (("definitions", tool) for tool in body.get("tools") or [])
    for item in body["input"]:
        kind, role = item["type"], item.get("role", "user")
        if kind == "additional_tools":
            yield from (("definitions", tool) for tool in item["tools"])
        elif kind.endswith("_output"):
            yield "result", text_of(item["output"])
        elif kind.endswith("_call"):
            yield "reply", item["name"]
            yield "reply", item["input"] if "input" in item else json.loads(item["arguments"])
        elif kind == "reasoning":
            yield "reply", item["encrypted_content"]
        elif role == "developer" and not system:
            # Without `instructions`, the first developer message is the system prompt.
            yield "system", (system := text_of(item["content"]))
        else:
            yield "reply" if role == "assistant" else role, text_of(item["content"])


def read(path, body):
    if not path.endswith("/responses"):
        return None
    items = body["input"]
    system = [
        text_of(item.get("content", "")) for item in items if item.get("role") in ("system", "developer")
    ]
    asked = [item for item in items if item.get("role") == "user" or item.get("type") == "agent_message"]
    added = [tool for item in items if item.get("type") == "additional_tools" for tool in item["tools"]]
    return Request(
        path,
        body,
        body["model"],
        "\n".join([body.get("instructions") or "", *system]),
        [text_of(item["content"]) for item in asked],
        by_name([*(body.get("tools") or []), *added]),
        [*contents_of(body)],
    )


def other(path, body):
    return 404, {"error": {"message": "Not found"}}


def item_of(call, tool):
    item = {"id": f"fc_{call.id}", "call_id": call.id, "name": call.name}
    if tool["namespace"]:
        item["namespace"] = tool["namespace"]
    if tool["type"] == "custom":
        return item | {"type": "custom_tool_call", "input": call.arguments}
    return item | {"type": "function_call", "arguments": json.dumps(call.arguments)}


def write(reply, request):
    counts = reply.usage
    counts.written = 0
    usage = {
        "input_tokens": counts.prompt,
        "input_tokens_details": {"cached_tokens": counts.cached},
        "output_tokens": counts.output,
        "output_tokens_details": {"reasoning_tokens": counts.reasoning},
        "total_tokens": counts.prompt + counts.output,
    }
    words = [{"type": "output_text", "text": reply.text, "annotations": []}]
    message = {"type": "message", "id": f"msg_{reply.number:03}", "role": "assistant", "content": words}
    thought = {"id": f"rs_{reply.number:03}", "summary": [], "encrypted_content": reply.thought}
    items = [thought | {"type": "reasoning"}, *([message] if reply.text else [])]
    items += [item_of(call, request.tools[call.name]) for call in reply.calls]
    items = [item | {"status": "completed"} for item in items]
    response = {"id": f"resp_{reply.number:03}", "object": "response", "model": request.model}
    return events(
        {"type": "response.created", "response": response | {"status": "in_progress", "output": []}},
        *(
            {"type": f"response.output_item.{stage}", "output_index": index, "item": item}
            for index, item in enumerate(items)
            for stage in ("added", "done")
        ),
        {
            "type": "response.completed",
            "response": response | {"status": "completed", "output": items, "usage": usage},
        },
    )
