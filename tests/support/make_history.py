"""Write one made-up person's Claude Code history, to judge a profile by, and print its true totals.

Usage: python -m tests.support.make_history OUT_DIR SESSIONS SEED

It runs from late August to early December 2026, so three months are whole. Unlike the even load of
make_logs.py, it has pauses that lose the cache, compactions, changes of model, and habits that drift.
The first sessions are an older client's, which logged neither its system prompt nor its tools.
"""

import argparse
import json
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from tests.support.make_logs import Row, Writer

FIRST_DAY, DAYS = datetime(2026, 8, 24), 102
CACHE_LIFE = timedelta(minutes=5)
SYSTEM_PROMPT, WINDOW = 14_000, 165_000
TOOLS = {"Bash": 34, "Read": 27, "Edit": 17, "Grep": 9, "Glob": 4, "Write": 4, "TodoWrite": 4, "WebFetch": 1}
SONNET, HAIKU = "claude-sonnet-4-5-20250929", "claude-haiku-4-5-20251001"


class HistoryWriter(Writer):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.cached = 0
        self.progress = 0.0

    def cache_read(self, context: int) -> int:
        read = self.cached if self.rng.random() > 0.008 else min(self.cached, SYSTEM_PROMPT)
        self.cached = context - 3
        return read

    def tool_name(self) -> str:
        return self.rng.choices(list(TOOLS), list(TOOLS.values()))[0]

    def turn(self, session: str, side: bool, context: int) -> tuple[list[Row], int]:
        rng = self.rng
        prompt = {"role": "user", "content": "Please " + self.text(150, 1.5)}
        rows = [self.row(session, side, type="user", message=prompt)]
        for left in range(int(rng.lognormvariate(1.2 + 0.5 * self.progress, 1.1)), -1, -1):
            context += int(rng.lognormvariate(6.5, 1.1)) + 20
            if context > WINDOW:
                rows.append(self.row(session, side, type="system", subtype="compact_boundary"))
                context, self.cached = rng.randrange(26_000, 42_000), SYSTEM_PROMPT
            rows += self.call(session, side, context, rng.choice([1, 1, 1, 1, 1, 2, 3]) if left else 0)
        for row in rows:
            if "toolUseResult" in row and rng.random() < 0.05:
                row["message"]["content"][0]["is_error"] = True
        return rows, context

    def delegate(self, session: str, project: Path) -> None:
        main = self.model, self.cached
        self.model, self.cached = self.rng.choice([HAIKU, HAIKU, self.model]), 0
        rows, _ = self.turn(session, True, 12_000)
        self.save(project / session / "subagents" / f"agent-{self.id()[:8]}.jsonl", rows)
        self.model, self.cached = main

    def pause(self) -> None:
        pause = timedelta(seconds=min(self.rng.lognormvariate(4.4, 1.5), 30_000))
        self.clock += pause
        if pause >= CACHE_LIFE:
            self.cached = self.rng.choice([0, SYSTEM_PROMPT])

    def with_requests(self, rows: list[Row]) -> Iterator[Row]:
        """Adds what else the prompts held. It draws no random number, so the totals stay the seed's."""

        def filler(tokens: int) -> str:
            return self.ascii[: 4 * tokens]

        def beside(row: Row, name: str, **fields: Any) -> Row:
            shared = {key: row[key] for key in ("isSidechain", "sessionId", "timestamp")}
            return {"parentUuid": None, **shared, "uuid": f"{row['uuid']}-{name}", **fields}

        def attached(row: Row, name: str, role: str, tokens: int) -> Row:
            text = {"rendered": [{"content": filler(tokens)}], "renderedRole": role} if is_current else {}
            return beside(row, name, type="attachment", attachment={"type": name}, **text)

        is_current, session = self.progress > 0.1, {"sessionId": rows[0]["sessionId"]}
        if is_current:
            tools = [{"name": name, "description": filler(1_250)} for name in TOOLS]
            system = [{"type": "text", "text": filler(SYSTEM_PROMPT - 1_250 * len(TOOLS))}]
            yield {"type": "api-request-shape", **session, "shape": {"system": system, "tools": tools}}
            yield {"type": "api-request-blob", **session, "message": {"role": "system", "content": filler(9)}}
        for row in rows:
            yield row
            is_boundary = row.get("subtype") == "compact_boundary"
            if is_boundary:
                summary = {"role": "user", "content": filler(5_000)}
                yield beside(row, "summary", type="user", isCompactSummary=True, message=summary)
            if is_boundary or row is rows[0]:
                yield attached(row, "skill_listing", "system", 2_500)
                yield attached(row, "file", "user", 12_000 if is_boundary else 3_500)
            elif row["type"] == "user" and "toolUseResult" not in row:
                yield attached(row, "edited_text_file", "user", 300)

    def session(self, project: Path) -> None:
        rng, session, context = self.rng, self.id(), 19_000
        opus = "claude-opus-4-5-20251101" if self.progress < 0.62 else "claude-opus-4-6"
        self.model, self.cached = rng.choice([opus, opus, opus, SONNET]), rng.choice([0, SYSTEM_PROMPT])
        rows: list[Row] = []
        for _ in range(int(rng.lognormvariate(1.4, 1.0)) + 1):
            more, context = self.turn(session, False, context)
            rows += more
            self.totals["turns"] += 1
            if rng.random() < 0.12:
                self.delegate(session, project)
            self.pause()
            if rng.random() < 0.02:
                self.model, self.cached = SONNET if self.model == opus else opus, 0
        rows = list(self.with_requests(rows))
        chain = [row for row in rows if "uuid" in row]
        for row, parent in zip(chain, [None, *(row["uuid"] for row in chain)], strict=False):
            row["parentUuid"] = parent
        self.save(project / f"{session}.jsonl", rows)
        self.totals["sessions"] += 1

    def history(self, out: Path, sessions: int) -> None:
        workdays = [day for day in range(DAYS) if (FIRST_DAY + timedelta(day)).weekday() < 5]
        for day in sorted(self.rng.choices(workdays, k=sessions)):
            self.progress = day / DAYS
            self.clock = FIRST_DAY + timedelta(day, hours=self.rng.uniform(8, 18))
            self.session(out / "projects" / f"-demo-app-{self.rng.randrange(6)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("sessions", type=int)
    parser.add_argument("seed", type=int)
    args = parser.parse_args()
    if (args.out / "projects").exists():
        parser.error("projects/ already exists there, so the totals would be wrong")
    writer = HistoryWriter(args.seed)
    writer.history(args.out, args.sessions)
    print(json.dumps(writer.totals))


if __name__ == "__main__":
    main()
