"""Sets refdist's figures for an agent's logs against the mock's ledger."""

import json
from datetime import UTC, datetime
from itertools import pairwise

import genai_prices
import pytest

from refdist.render.agents import described_agents
from tests.agents.box import RigError
from tests.agents.composition import estimates, whole_sessions, wrong_shares
from tests.agents.driver import driver_of
from tests.agents.script import SCRIPT
from tests.support.commands import run


def logs_of(agent):
    return next(each.logs for each in described_agents() if each.id == agent)


def measure(path):
    result = run("refdist", "compare", path, "--json", cwd=path if path.is_dir() else path.parent)
    if result.returncode:
        raise RigError(result.stderr)
    return json.loads(result.stdout)


def each_session(ledger, folder):
    """Errors may cancel when sessions are pooled. Logs sort by their time or their id."""
    sessions, logs = whole_sessions(ledger), logs_of(ledger["agent"])
    files = sorted({path for name in logs.folders for path in (folder / name).rglob("*.jsonl")})
    return zip(sessions, filter(estimates, map(measure, files)), strict=True)


def listed_cost(call):
    counts = call["usage"]
    usage = genai_prices.Usage(
        input_tokens=counts["prompt"],
        cache_read_tokens=counts["cached"],
        cache_write_tokens=counts["written"],
        output_tokens=counts["output"],
    )
    when = datetime.fromtimestamp(call["time"], UTC)
    try:
        return float(genai_prices.calc_price(usage, call["model"], genai_request_timestamp=when).total_price)
    except LookupError:
        return 0


def expected(ledger):
    calls = [call for call in ledger["calls"] if call["status"] == 200 and call["logged"]]
    tools = [tool for call in calls for tool in call["tools"]]
    played = [prompt for prompt in SCRIPT if any(call["prompt"] == prompt.name for call in calls)]
    sessions = sum(prompt.session != "resume" for prompt in played)
    gives = logs_of(ledger["agent"]).gives
    joined = sum(
        a["purpose"] == b["purpose"] in driver_of(ledger["agent"]).summed for a, b in pairwise(calls)
    )

    def total(part):
        return sum(call["usage"][part] for call in calls)

    figures = {
        "calls": len(calls) - joined,
        "promptTokens": total("prompt"),
        "cachedTokens": total("cached"),
        "outputTokens": total("output"),
        "listedUsd": sum(map(listed_cost, calls)),
        # The ledger has no price for a model that the list lacks, but the agent must then report one.
        "hasCostGap": False,
        "turns": len(played),
        "sessions": sessions,
        "toolCalls": len(tools),
        "toolErrorShare": sum(tool["fails"] for tool in tools) / len(tools),
        "parallelToolCallShare": sum(len(c["tools"]) for c in calls if len(c["tools"]) > 1) / len(tools),
    }
    if total("reasoning"):
        output = sum(call["usage"]["output"] for call in calls if call["usage"]["reasoning"])
        figures["reasoningShare"] = total("reasoning") / output
    # A fork only inherits these.
    if "compactions" in gives:
        figures["compactedSessionShare"] = (1 + sum(prompt.compacts_first for prompt in played)) / sessions
    if "subagents" in gives:
        figures["subagentSessionShare"] = 1 / sessions
    return figures


def differences(ledger, comparison):
    found = comparison["totals"] | comparison["figures"] | {"hasCostGap": "costGap" in comparison}
    found["listedUsd"] = found.get("costUsd", 0) - found.get("reportedUsd", 0)
    return [
        f"{name}: refdist has {found.get(name)}, the ledger {value}"
        for name, value in expected(ledger).items()
        if found.get(name) != pytest.approx(value, abs=1e-9)
    ] + wrong_shares(ledger, comparison, driver_of(ledger["agent"]).gives_composition)
