"""A null count is never a silent zero, in any of the readers that keep counts per call."""

import json
import re

import pytest

from tests.engine.logs.rows import case_files, stamp

COUNTS = {
    "copilot-plain": ["inputTokens", "outputTokens"],
    "vscode-plain": ["inputTokens", "outputTokens"],
    "gemini-plain": ["input", "output"],
    "pi-plain": ["input", "output"],
}


@pytest.mark.parametrize(("case", "name"), [(case, name) for case in COUNTS for name in COUNTS[case]])
def test_a_null_count_costs_one_call_and_is_reported(analyse, case, name):
    [(path, log)] = case_files(case)
    spoilt = re.sub(rf'"{name}": ?\d+', f'"{name}": null', log.decode(), count=1)
    reading = analyse({path: spoilt.encode()})["reading"]
    assert reading["totals"]["cachedTokens"] == 2200
    assert any("could not be read" in caution for caution in reading["cautions"])


@pytest.mark.parametrize("name", ["input", "output"])
def test_a_null_count_in_opencode_is_no_zero(analyse, name):
    tokens = {"input": 100, "output": 10, "cache": {"read": 900, "write": 0}}
    info = {"sessionID": "ses_a", "role": "assistant"}
    messages = [
        {"info": info | {"id": f"msg_{at}", "tokens": counts}}
        for at, counts in enumerate([tokens, tokens | {name: None}])
    ]
    export = json.dumps({"info": {"id": "ses_a"}, "messages": messages})
    reading = analyse({"export.json": export.encode()})["reading"]
    assert reading["figures"]["inputOutputRatio"]["value"] == 100
    assert any("could not be read" in caution for caution in reading["cautions"])


@pytest.mark.parametrize("name", ["inputTokens", "cacheReadTokens", "outputTokens"])
def test_a_null_in_a_copilot_shutdown_is_no_restart(read_logs, name):
    def shutdown(at, **lost):
        usage = {"inputTokens": 1000 * at, "cacheReadTokens": 500 * at, "outputTokens": 10 * at} | lost
        data = {"modelMetrics": {"one": {"requests": {"count": at}, "usage": usage}}}
        return {"type": "session.shutdown", "id": f"e{at}", "timestamp": stamp(at), "data": data}

    totals = read_logs([shutdown(1), shutdown(2, **{name: None}), shutdown(3)])["totals"]
    assert [totals[key] for key in ("promptTokens", "cachedTokens", "outputTokens")] == [3000, 1500, 30]
