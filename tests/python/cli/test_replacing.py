"""A build that is stopped, fails or meets another leaves one whole site."""

import errno
import os
import shutil
import signal
import subprocess
import sys

import pytest
from filelock import FileLock

from refdist.base.problems import RefdistError
from refdist.build import site_folder
from tests.support.commands import lay_out, run, snapshot
from tests.support.documents import document, write

OLD = {"index.html": b"old", "gone/index.html": b"old", "a/index.html": b"old", "b": b"old"}
NEW = {"index.html": b"new", "a/index.html": b"new", "b/index.html": b"new"}
THEIRS = {"CNAME": b"theirs", "a/notes.txt": b"theirs", ".git/HEAD": b"theirs"}

# The real command around a site of three files. It calls `act` before each step that changes a disk.
COMMAND = """
import os, re, shutil, signal, sys
from refdist.build import running
from refdist.cli import main

running.mkdocs_build.build = lambda config: shutil.copytree({source!r}, config.site_dir)
def audit(event, arguments):
    if event in ("os.rename", "os.remove", "os.rmdir", "shutil.copyfile", "fcntl.flock"):
        step = event + " " + " ".join(map(str, arguments))
        {act}
sys.addaudithook(audit)
main(["build"])
"""


def contents(site):
    """Without the site's own list, which must be true, and its lock."""
    files = snapshot(site)
    files.pop(site_folder.LOCK, None)
    assert set(files.pop(site_folder.FILE_LIST).decode().split()) == files.keys() - THEIRS.keys()
    assert not (site / site_folder.STAGE).exists()
    return files


@pytest.fixture
def old(tmp_path):
    site_folder.write_file_list(lay_out(tmp_path / "site", OLD))
    return lay_out(tmp_path / "site", THEIRS)


@pytest.fixture
def new(tmp_path):
    return lay_out(tmp_path / "new", NEW)


def start_build(source, act):
    scratch = source.parent / "tmp"
    scratch.mkdir(exist_ok=True)
    return subprocess.Popen(
        [sys.executable, "-c", COMMAND.format(source=str(source), act=act)],
        cwd=source.parent,
        env=os.environ | {"TMPDIR": str(scratch)},
        text=True,
        # A shell starts background jobs deaf to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
    )


MOMENTS = {
    "building": ("shutil.copyfile.*tmp.refdist-", OLD),
    "copying": ("shutil.copyfile.*refdist-new", NEW),
    "swapping": ("os.rename.*site.b.index", NEW),
    "tidying": ("os.rmdir site ", NEW),
}
SAMPLE = {("SIGINT", "swapping"), ("SIGTERM", "swapping"), ("SIGTERM", "building")}


@pytest.mark.parametrize(
    ("stop", "moment"),
    [
        pytest.param(stop, moment, marks=() if (stop, moment) in SAMPLE else pytest.mark.slow)
        for stop in ("SIGINT", "SIGTERM")
        for moment in MOMENTS
    ],
)
def test_a_stopped_build_leaves_one_whole_site_and_no_temporary_folder(tmp_path, old, new, stop, moment):
    step, expected = MOMENTS[moment]
    build = start_build(new, f"if re.match({step!r}, step): signal.raise_signal(signal.{stop})")
    _, errors = build.communicate()
    assert contents(old) == expected | THEIRS
    assert list((tmp_path / "tmp").iterdir()) == []
    assert build.returncode == {"SIGINT": 1, "SIGTERM": 143}[stop] and "Traceback" not in errors


def test_a_build_mends_what_a_killed_one_left(old, new):
    build = start_build(new, f"if re.match({MOMENTS['swapping'][0]!r}, step): os._exit(9)")
    build.communicate()
    assert build.returncode == 9
    assert site_folder.replace_site(old, new) == ["CNAME", "a/notes.txt"]
    assert contents(old) == NEW | THEIRS


@pytest.mark.slow
def test_two_builds_take_turns(tmp_path, old, new):
    later = {"index.html": b"later", "c/index.html": b"later"}
    first = start_build(new, f"if re.match({MOMENTS['swapping'][0]!r}, step): input('halfway\\n')")
    assert first.stdout.readline() == "halfway\n"
    second = start_build(lay_out(tmp_path / "later", later), "if 'flock' in step: print('wait', flush=True)")
    # Taking and giving back a free lock makes fewer calls.
    waiting = [second.stdout.readline() for _ in range(10)]
    first.communicate("\n")
    second.communicate()
    assert (waiting, first.returncode, second.returncode) == (["wait\n"] * 10, 0, 0)
    assert contents(old) == later | THEIRS


def test_a_build_does_not_wait_for_ever(old, new, monkeypatch):
    monkeypatch.setattr(site_folder, "LOCK_WAIT_SECONDS", 0)
    with FileLock(old / site_folder.LOCK), pytest.raises(RefdistError, match="Another build"):
        site_folder.replace_site(old, new)
    assert contents(old) == OLD | THEIRS


def test_a_full_disk_leaves_the_old_site(old, new, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", full)
    with pytest.raises(OSError, match="No space"):
        site_folder.replace_site(old, new)
    assert contents(old) == OLD | THEIRS


@pytest.mark.parametrize(("theirs", "ours"), [("c", "c"), ("c", "c/index.html"), ("c/notes.txt", "c")])
def test_a_file_in_the_way_is_named_before_anything_changes(old, new, theirs, ours):
    lay_out(old, {theirs: b"theirs"})
    with pytest.raises(RefdistError, match=r"did not make .*site.c\. Move"):
        site_folder.replace_site(old, lay_out(new, {ours: b"new"}))
    assert (old / theirs).read_bytes() == b"theirs"
    (old / theirs).unlink()
    assert contents(old) == OLD | THEIRS


def test_an_update_replaces_its_set_whatever_the_locale(tmp_path, cli):
    source = write(tmp_path / "étude é.json", document())
    cli("update", source)
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = run("refdist", "update", source.name, cwd=tmp_path, env=ascii_only)
    assert result.stdout.startswith("Replaced the set etude-e:")
    assert "étude é.json" in cli("doctor").output
