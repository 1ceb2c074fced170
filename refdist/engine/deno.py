"""Starts Deno with permission to read some paths and to do nothing else."""

import json
import os
import subprocess
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from refdist.base.problems import RefdistError
from refdist.render.web import WEB_FOLDER

FLAGS = ("--quiet", "--no-remote", "--no-npm", "--no-prompt", "--no-lock", "--no-code-cache")
# Most of what is read from logs is kept, so collecting garbage early is wasted, and no core is free to help.
HEAP = (
    "--v8-flags=--min-semi-space-size=32,--max-semi-space-size=32,"
    "--initial-old-space-size=256,--no-parallel-scavenge,--heap-growing-percent=20"
)
HOW_TO_GET = (
    'Comparing needs Deno, which the extra brings: run pip install ".[compare]" in a clone of refdist.'
)


def find_program() -> str:
    try:
        from deno import find_deno_bin

        return str(find_deno_bin())
    except (ImportError, FileNotFoundError):
        raise RefdistError(HOW_TO_GET) from None


@contextmanager
def started(
    script: Path,
    readable: Iterable[Path],
    scratch: Path,
    settings: Mapping[str, str],
    *,
    show_stderr: bool = False,
) -> Iterator[subprocess.Popen[bytes]]:
    """The process ends with the block. Its cache goes to `scratch`, and `settings` to its environment."""
    # A file, because --allow-read splits a path at its commas, and a command line has a greatest length.
    config = scratch / "deno.json"
    paths = {str(form) for path in (WEB_FOLDER, *readable) for form in (path.absolute(), path.resolve())}
    config.write_text(json.dumps({"permissions": {"default": {"read": sorted(paths)}}}), "utf-8")
    # Some of these variables would have Deno write a file, or leave permissions to another program.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("DENO_", "NODE_"))}
    with subprocess.Popen(
        [find_program(), "run", *FLAGS, HEAP, "--config", config, "--permission-set", script],
        cwd=scratch,
        env={
            **inherited,
            **settings,
            "DENO_DIR": str(scratch / "cache"),
            "DENO_NO_UPDATE_CHECK": "1",
            "NO_COLOR": "1",
        },
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=None if show_stderr else subprocess.PIPE,
    ) as process:
        # Deno ends when its input closes. Held open here, that happens when Python ends, even by SIGKILL.
        assert process.stdin
        held_open = os.dup(process.stdin.fileno())
        try:
            yield process
        finally:
            process.kill()
            os.close(held_open)
