import os
import resource
import subprocess
import sys

import pytest


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(("command", "room"), [("list", 1000), ("privacy", 0), ("list nothing-like-it", 0)])
@pytest.mark.slow
def test_json_onto_a_full_disk_ends_with_one_error(tmp_path, command, room, unbuffered):
    with (tmp_path / "out.json").open("wb") as output:
        result = subprocess.run(
            [sys.executable, "-B", "-m", "refdist", *command.split(), "--json"],
            cwd=tmp_path,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            stdout=output,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        )
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1 and line.startswith("Error: The output could not be written in full")


@pytest.mark.parametrize(("encoding", "printed"), [("cp1252", "-5% ×2 \\u65e5"), ("utf-8", "−5% ×2 日")])
def test_a_sign_that_the_encoding_lacks_is_printed_plainly(encoding, printed):
    program = f"from refdist.cli import streams; streams.prepare_streams(); print({'−5% ×2 日'!a})"
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    assert (
        subprocess.check_output([sys.executable, "-c", program], env=environment, encoding=encoding).strip()
        == printed
    )
