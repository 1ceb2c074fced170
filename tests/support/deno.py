"""Runs the engine in one Deno process, which may read refdist/web/ and has no network."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from deno import find_deno_bin

DRIVER = Path(__file__).with_name("deno-driver.js")
WEB = Path(__file__).parents[2] / "refdist" / "web"
FLAGS = ("--no-config", "--no-lock", "--no-npm", "--no-remote", "--no-prompt")


class ScriptError(Exception):
    pass


def _number_or_object(found):
    return float(found["$number"]) if "$number" in found else found


class Engine:
    def __init__(self, zone, cache, web):
        self._web = web
        self._environment = {**os.environ, "TZ": zone, "DENO_DIR": cache, "DENO_NO_UPDATE_CHECK": "1"}
        self._process = None

    def evaluate(self, script, *arguments):
        """Calls a function given as source. Its globals include `load("core/format.js")`."""
        self._process = self._process or subprocess.Popen(
            [find_deno_bin(), "run", *FLAGS, f"--allow-read={self._web}", DRIVER, f"{self._web.as_uri()}/"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=self._environment,
        )
        try:
            self._process.stdin.write(json.dumps([script, arguments], allow_nan=False).encode() + b"\n")
            self._process.stdin.flush()
            line = self._process.stdout.readline()
            if not line:
                raise ScriptError("Deno ended. Its reason is on stderr.")
        except BaseException:
            # The next test gets a new process, and not this call's late answer.
            self.stop()
            raise
        answer = json.loads(line, object_hook=_number_or_object)
        if "error" in answer:
            raise ScriptError(answer["error"])
        return answer["value"]

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._process = None


@contextmanager
def running(zone="UTC", web=WEB):
    with TemporaryDirectory(prefix="refdist-deno-") as cache:
        engine = Engine(zone, cache, web)
        try:
            yield engine
        finally:
            engine.stop()
