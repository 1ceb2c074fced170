"""Sets refdist's estimates of what prompts were made of against the mock's counts of the true requests.

The publications' ways of counting are written out again here, so that a wrong mapping shows too.
"""

from collections import Counter, defaultdict
from statistics import fmean

from tests.agents.script import SCRIPT, session_id

MOST_POINTS = 3
BY_ROLE = {
    "systemPromptShare": ("system", "developer"),
    "toolDefinitionShare": ("definitions",),
    "toolResultShare": ("result", "earlier result"),
    "replyShare": ("reply", "earlier reply"),
}
BY_TURN = {
    "systemPromptShare": ("system",),
    "historyShare": ("earlier prompt", "earlier reply", "earlier result", "summary"),
    "toolShare": ("reply", "result"),
}
COPILOT, FREE_INFERENCE = "arxiv-2608-00101v1", "nixon-et-al-2026-freeinference-agentic-trace"
SIZES = {
    FREE_INFERENCE + ("" if low == 65_536 else f"--size-{low}-{2 * low - 1}"): range(low, 2 * low)
    for low in (2**power for power in range(13, 20))
}
# Known misses, which the manual states. Counted as JSON, Codex's definitions take more tokens a byte than
# its prose does, and that shows where they are much of the prompt.
MISSED = {
    ("codex", f"systemPromptShare/{FREE_INFERENCE}--size-8192-16383"): 3.5,
    ("codex", f"toolDefinitionShare/{FREE_INFERENCE}--size-8192-16383"): 4.5,
}


def whole_sessions(ledger):
    """The main calls of each session that starts from nothing and stays with one model."""
    prompts, sessions = {prompt.name: prompt for prompt in SCRIPT}, defaultdict(list)
    for call in ledger["calls"]:
        if call["status"] == 200 and call["purpose"] == "step":
            sessions[session_id(prompts[call["prompt"]])].append(call)
    return [
        calls
        for calls in sessions.values()
        if prompts[calls[0]["prompt"]].session == "new" and len({call["model"] for call in calls}) == 1
    ]


def pooled(requests, parts):
    total = sum(requests, Counter())
    return sum(total[part] for part in parts) / total.total()


def averaged(requests, parts):
    return fmean(
        pooled([request - Counter(definitions=request["definitions"])], parts) for request in requests
    )


def true_shares(ledger):
    """By a row's id, or a metric's for its overall figure: the share, and how many calls it covers."""
    sessions = whole_sessions(ledger)
    every = [Counter(call["parts"]) for calls in sessions for call in calls]
    # FreeInference leaves out sessions of one turn.
    longer = [calls for calls in sessions if len({call["prompt"] for call in calls}) > 1]
    shares = {}
    for metric, parts in BY_TURN.items():
        shares[metric] = shares[f"{metric}/{COPILOT}"] = averaged(every, parts), len(every)
    for metric, parts in BY_ROLE.items():
        shares[metric] = pooled(every, parts), len(every)
        for row, size in SIZES.items():
            if sized := [
                Counter(c["parts"]) for calls in longer for c in calls if c["usage"]["prompt"] in size
            ]:
                shares[f"{metric}/{row}"] = pooled(sized, parts), len(sized)
    return shares


def estimates(comparison):
    """In the form of `true_shares`."""
    metrics = {*BY_ROLE, *BY_TURN, "messagesShare", "otherContextShare"}
    figures = [(name, value, comparison["details"][name]) for name, value in comparison["figures"].items()]
    figures += [
        (row["id"], row["local"], row["localDetails"])
        for row in comparison["comparisons"]
        if row["verdict"] != "unmeasured" and "id" in row
    ]
    return {
        name: (value, details["basis"]["count"])
        for name, value, details in figures
        if name.partition("/")[0] in metrics
    }


def worst_error(ledger, comparison):
    found, truth = estimates(comparison), true_shares(ledger)
    points, name = max((100 * abs(found[name][0] - share), name) for name, (share, _) in truth.items())
    return f"{points:.1f} points, for {name}"


def wrong_shares(ledger, comparison, is_measured):
    truth, found = true_shares(ledger) if is_measured else {}, estimates(comparison)
    wrong = [
        f"{name}: refdist has {found[name][0]}, but should not measure it" for name in found.keys() - truth
    ]
    for name, (share, calls) in truth.items():
        value, count = found.get(name, (None, 0))
        if count != calls or abs(value - share) * 100 > MISSED.get((ledger["agent"], name), MOST_POINTS):
            wrong.append(f"{name}: refdist has {value} over {count} calls, the ledger {share} over {calls}")
    return wrong
