"""Whatever happens to an update, the store loads afterwards, with the old set or the new."""

import errno
import itertools
import os
import shutil
import signal
import subprocess
import sys

import pytest

from refdist import load_library
from refdist.project.store import Store
from tests.support.commands import run
from tests.support.documents import document, reference, write
from tests.support.sampling import sample

# Dies just before its nth operation on a file of the store.
KILLED_UPDATE = """
import os, signal, sys
from refdist.cli import main
steps_left, locked = int(sys.argv[1]), False
def die_on_cue(event, arguments):
    global steps_left, locked
    if event in ("open", "os.rename", "os.remove", "os.mkdir") and ".refdist" in str(arguments[0]):
        locked = locked or event == "os.mkdir"
        steps_left -= locked
        if steps_left < 0:
            os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(die_on_cue)
main(["update", "new.json", "--name", "team"])
"""


def stored_values(folder):
    return sorted(figure.value for figure in load_library(folder).figures if not figure.set.built_in)


@pytest.fixture(params=["first update", "replacement"])
def old(request, cli, tmp_path):
    write(tmp_path / "new.json", document(reference(value=0.2)))
    if request.param == "replacement":
        cli("update", write(tmp_path / "team.json", document(reference(value=0.1))))
    return stored_values(tmp_path)


@pytest.mark.slow
def test_killed_at_every_step(old, tmp_path, tmp_path_factory, cli, monkeypatch):
    seen = []
    for step in itertools.count():
        folder = shutil.copytree(tmp_path, tmp_path_factory.mktemp("killed"), dirs_exist_ok=True)
        result = subprocess.run(
            [sys.executable, "-c", KILLED_UPDATE, str(step)], cwd=folder, capture_output=True
        )
        if result.returncode != -signal.SIGKILL:
            break
        seen.append(stored_values(folder))
        monkeypatch.chdir(folder)
        assert cli("update", "new.json", "--name", "team").exit_code == 0
        assert len(list(folder.glob(".refdist/sets/*"))) == 1
    assert result.returncode == 0
    assert {tuple(values) for values in seen} == {tuple(old), (0.2,)}


def test_disk_full_at_every_write(old, tmp_path, cli, monkeypatch):
    for step in itertools.count():
        room = iter(range(step))

        def sync(_, room=room):
            if next(room, None) is None:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        monkeypatch.setattr(os, "fsync", sync)
        result = cli("update", "new.json", "--name", "team")
        if result.exit_code == 0:
            break
        assert "No space left" in result.stderr
        assert stored_values(tmp_path) == old
        assert not list(tmp_path.rglob("*.tmp"))
    assert step > 1 and stored_values(tmp_path) == [0.2]


def test_a_write_that_the_system_cuts_short(old, tmp_path):
    resource = pytest.importorskip("resource")
    write(tmp_path / "new.json", document(reference(note="long " * 2000)))
    result = run(
        *("refdist", "update", "new.json", "--name", "team"),
        cwd=tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    assert "Cannot write" in result.stderr and stored_values(tmp_path) == old


@pytest.mark.parametrize(("citations", "survivors"), sample([("abcd", 4)], rest=[("aaaa", 1)]))
def test_updates_at_once_take_turns(tmp_path, citations, survivors):
    updates = []
    for index, citation in enumerate(citations):
        source = write(
            tmp_path / f"set{index}.json", document(reference(citation=citation, value=index / 10))
        )
        command = [sys.executable, "-m", "refdist", "update", source]
        updates.append(
            subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        )
    assert [update.wait() for update in updates].count(0) == len(stored_values(tmp_path)) == survivors


def test_a_reader_that_an_update_overtakes_gets_the_new_set(cli, tmp_path, monkeypatch):
    cli("update", write(tmp_path / "team.json", document(reference(value=0.1))))

    def read_after_an_update(store, entry):
        monkeypatch.setattr(Store, "read", read)
        cli("update", write(tmp_path / "team.json", document(reference(value=0.2))))
        return read(store, entry)

    read = Store.read
    monkeypatch.setattr(Store, "read", read_after_an_update)
    assert stored_values(tmp_path) == [0.2]
