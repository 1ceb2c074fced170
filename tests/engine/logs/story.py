"""Three small threads whose figures can be worked out on paper: prompt, cached and output tokens."""

from tests.engine.logs.rows import DAY, Claude, answer, count, meta, output, tool, turn, usage

main, sub = Claude(), Claude(subagent="a1")

STORY = {
    "logs/claude.jsonl": [
        main.user(0),
        main.call(10, 1000, 0, 100, tools=["t1"]),
        main.result(12, "t1"),
        main.call(20, 1500, 1000, 50, tools=["t2", "t3"]),
        main.result(25, "t2", durationMs=1000),
        main.result(28, "t3"),
        main.call(30, 2000, 1500, 200),
        main.user(90),
        main.call(100, 2400, 1800, 40),
        main.user(400),
        main.call(405, 2600, 260, 60, tools=["t4"], model="two"),
        main.result(425, "t4"),
        main.compaction(426),
        main.call(440, 800, 200, 30, model="two"),
    ],
    "logs/subagent.jsonl": [
        sub.user(406),
        sub.call(410, 500, 0, 20, tools=["t5"]),
        sub.result(414, "t5"),
        sub.call(420, 700, 500, 10),
    ],
    "logs/codex.jsonl": [
        meta(2 * DAY),
        *turn(2 * DAY),
        tool(2 * DAY + 4),
        count(2 * DAY + 4, usage(3000, 600, 300)),
        output(2 * DAY + 6, text="Wall time: 0.5 seconds"),
        answer(2 * DAY + 8),
        count(2 * DAY + 8, usage(4000, 3000, 100), usage(7000, 3600, 400)),
    ],
}

PROMPTS = [1000, 1500, 2000, 2400, 2600, 800, 500, 700, 3000, 4000]
CACHED = [0, 1000, 1500, 1800, 260, 200, 0, 500, 600, 3000]
OUTPUTS = [100, 50, 200, 40, 60, 30, 20, 10, 300, 100]
