"""Write a made-up Claude Code projects/ tree and print its true totals as JSON.

Usage: python -m tests.support.make_logs OUT_DIR MEGABYTES SEED

The byte mix follows 273 public sessions (clients 2.0.64 to 2.1.42): about 60% tool
results, 18% assistant rows, 20% progress rows, and 2.2 assistant rows per call.
Sub-agent calls and tools count; their prompts are not turns, their files not sessions.
"""

import argparse
import json
import random
import uuid
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

Row = dict[str, Any]
WORDS = 'let value = parse( "name" ); return if else { } \n \n\t path\\to item list 42'.split(" ")  # noqa: SIM905
TOTALS = ("calls", "promptTokens", "cachedTokens", "outputTokens", "turns", "toolCalls", "sessions")


class Writer:
    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.totals = dict.fromkeys(TOTALS, 0)
        self.clock = datetime(2026, 1, 1)
        self.size = 0
        self.model = "claude-opus-4-6"
        self.ascii = " ".join(self.rng.choices(WORDS, k=400_000))
        self.wide = self.ascii.replace("\n\t", "\n12→")

    def id(self) -> str:
        return str(uuid.UUID(int=self.rng.getrandbits(128), version=4))

    def text(self, median: int, sigma: float = 1.0, wide: float = 0.1) -> str:
        pool = self.wide if self.rng.random() < wide else self.ascii
        length = min(int(median * self.rng.lognormvariate(0, sigma)) + 1, 400_000)
        start = self.rng.randrange(len(pool) - length)
        return pool[start : start + length]

    def row(self, session: str, side: bool, **fields: Any) -> Row:
        self.clock += timedelta(milliseconds=self.rng.randrange(50, 9000))
        head = {"parentUuid": self.id(), "isSidechain": side, "userType": "external"}
        where = {"cwd": "/demo/app", "sessionId": session, "version": "2.1.37"}
        stamp = self.clock.isoformat(timespec="milliseconds") + "Z"
        return {**head, **where, "gitBranch": "main", **fields, "uuid": self.id(), "timestamp": stamp}

    def cache_read(self, context: int) -> int:
        return 0 if self.rng.random() < 0.03 else context - self.rng.randrange(100, 3000)

    def tool_name(self) -> str:
        return "Bash"

    def call(self, session: str, side: bool, context: int, tools: int) -> list[Row]:
        """One model call: a row per content block, output count final only on the last."""
        rng, key = self.rng, self.id().replace("-", "")[:24]
        read = self.cache_read(context)
        output = int(rng.lognormvariate(5.5, 1)) + 10
        blocks: list[Row] = []
        if rng.random() < 0.6:
            blocks.append({"type": "thinking", "thinking": self.text(250), "signature": key * 20})
        if not tools or rng.random() < 0.5:
            blocks.append({"type": "text", "text": self.text(130, 1.2)})
        for n in range(tools):
            use = {"type": "tool_use", "id": f"toolu_{key}{n}", "name": self.tool_name()}
            blocks.append({**use, "input": {"command": self.text(160, 1.4)}})
        rows, early = [], rng.choice([3, output])
        for block in blocks:
            last = block is blocks[-1]
            usage = {
                "input_tokens": 3,
                "cache_creation_input_tokens": context - read - 3,
                "cache_read_input_tokens": read,
                "cache_creation": {
                    "ephemeral_5m_input_tokens": context - read - 3,
                    "ephemeral_1h_input_tokens": 0,
                },
                "output_tokens": output if last else early,
                "service_tier": "standard",
            }
            stop = ("tool_use" if tools else "end_turn") if last else None
            head = {"model": self.model, "id": f"msg_{key}", "type": "message", "role": "assistant"}
            message = {**head, "content": [block], "stop_reason": stop, "stop_sequence": None, "usage": usage}
            rows.append(self.row(session, side, message=message, requestId=f"req_{key}", type="assistant"))
        for n in range(tools):
            for _ in range(0 if side else rng.randrange(4)):
                data = {"type": "bash_progress", "output": self.text(150, 1.2), "elapsedTimeSeconds": 2}
                rows.append(self.row(session, side, type="progress", data=data))
            body = self.text(1450, 1.55, wide=0.6)
            result = {"tool_use_id": f"toolu_{key}{n}", "type": "tool_result", "content": body}
            message = {"role": "user", "content": [result]}
            rows.append(self.row(session, side, type="user", message=message, toolUseResult={"stdout": body}))
        for name, n in zip(TOTALS, (1, context, read, output, 0, tools, 0), strict=True):
            self.totals[name] += n
        return rows

    def turn(self, session: str, side: bool, context: int) -> tuple[list[Row], int]:
        prompt = {"role": "user", "content": "Please " + self.text(150, 1.5)}
        rows = [self.row(session, side, type="user", message=prompt)]
        for left in range(int(self.rng.expovariate(1 / 9)), -1, -1):
            context = context + self.rng.randrange(3000) if context < 170_000 else 25_000
            rows += self.call(session, side, context, self.rng.choice([1, 1, 1, 1, 2]) if left else 0)
        return rows, context

    def save(self, path: Path, rows: list[Row]) -> None:
        lines = (json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows)
        path.parent.mkdir(parents=True, exist_ok=True)
        self.size += path.write_bytes("".join(lines).encode())

    def session(self, project: Path) -> None:
        session, context = self.id(), 20_000
        rows: list[Row] = []
        for _ in range(int(self.rng.lognormvariate(1.3, 0.9)) + 1):
            more, context = self.turn(session, False, context)
            rows += more
            self.totals["turns"] += 1
            if self.rng.random() < 0.15:  # A sub-agent: its own file, echoed in the parent's.
                child, _ = self.turn(session, True, 12_000)
                self.save(project / session / "subagents" / f"agent-{self.id()[:8]}.jsonl", child)
                for row in child:
                    echo = {
                        k: row[k] for k in ("type", "timestamp", "message", "requestId", "uuid") if k in row
                    }
                    data = {"message": echo, "type": "agent_progress", "prompt": self.text(600, 0.3)}
                    rows.append(self.row(session, False, type="progress", data=data))
        rows[0]["parentUuid"] = None  # Or the session would seem to continue another, and be measured less.
        self.save(project / f"{session}.jsonl", rows)
        self.totals["sessions"] += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("megabytes", type=float)
    parser.add_argument("seed", type=int)
    args = parser.parse_args()
    if (args.out / "projects").exists():
        parser.error("projects/ already exists there, so the totals would be wrong")
    writer = Writer(args.seed)
    while writer.size < args.megabytes * 1e6:
        writer.session(args.out / "projects" / f"-demo-app-{writer.rng.randrange(12)}")
    print(json.dumps(writer.totals))


if __name__ == "__main__":
    main()
