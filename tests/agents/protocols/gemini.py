"""Google's Gemini API."""

import json
import re

from tests.agents.mock import Request


def text_of(content):
    return "\n".join(part["text"] for part in content.get("parts", []) if "text" in part)


def contents_of(body):
    yield "system", text_of(body.get("systemInstruction", {}))
    yield from (("definitions", tool) for tool in body.get("tools", []))
    for content in body["contents"]:
        for part in content["parts"]:
            role = "reply" if content["role"] == "model" else "user" if "text" in part else "result"
            yield role, part.get("text", part)


def read(path, body):
    model = re.search(r"/models/([^:]+):(streamG|g)enerateContent", path)
    if not model:
        return None
    asked = [text_of(content) for content in body["contents"] if content["role"] == "user"]
    tools = {each["name"]: each for tool in body.get("tools", []) for each in tool["functionDeclarations"]}
    system = text_of(body.get("systemInstruction", {}))
    return Request(path, body, model[1], system, [*filter(None, asked)], tools, [*contents_of(body)])


def other(path, body):
    if ":countTokens" in path:
        return 200, {"totalTokens": len(json.dumps(body)) // 4}
    return 404, {"error": {"code": 404, "message": "Not found"}}


def write(reply, request):
    counts = reply.usage
    counts.written = 0
    usage = {
        "promptTokenCount": counts.prompt,
        "cachedContentTokenCount": counts.cached,
        "candidatesTokenCount": counts.output - counts.reasoning,
        "thoughtsTokenCount": counts.reasoning,
        "totalTokenCount": counts.prompt + counts.output,
    }
    calls = [{"functionCall": {"id": c.id, "name": c.name, "args": c.arguments}} for c in reply.calls]
    candidate = {
        "content": {"role": "model", "parts": calls or [{"text": reply.text}]},
        "finishReason": "STOP",
    }
    about = {"modelVersion": request.model, "responseId": f"resp_{reply.number:03}"}
    response = json.dumps({"candidates": [candidate], "usageMetadata": usage} | about)
    if ":stream" in request.path:
        return "text/event-stream", f"data: {response}\n\n"
    return "application/json", response
