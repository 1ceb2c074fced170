"""`serve` follows its sources, also those that are deleted and come back."""

import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from queue import Queue

import pytest
from mkdocs.livereload import LiveReloadServer
from watchdog.events import FileSystemEventHandler

from refdist.build.watching import watch_through_absence
from tests.support.commands import copy_checkout
from tests.support.documents import document, reference, write

PATIENCE_SECONDS = 180


@pytest.mark.parametrize("name", ["watched", "watched/inside.json"])
@pytest.mark.slow
def test_a_path_is_watched_through_its_absence(tmp_path, name):
    path, watched, events = tmp_path / name, tmp_path / "watched", Queue()
    server = LiveReloadServer(lambda: None, "127.0.0.1", 0, str(tmp_path))
    watch_through_absence(server)
    handler = FileSystemEventHandler()
    handler.on_any_event = lambda event: events.put((event.event_type, event.src_path))
    server.observer.schedule(handler, str(watched), recursive=True)

    def wait_for(kind):
        while events.get(timeout=PATIENCE_SECONDS) != (kind, str(path)):
            pass

    server.observer.start()
    try:
        path.parent.mkdir(exist_ok=True)
        path.touch()
        wait_for("created")
        shutil.rmtree(watched) if watched.is_dir() else watched.unlink()
        wait_for("deleted")
        path.parent.mkdir(exist_ok=True)
        path.touch()
        wait_for("created")
    finally:
        server.shutdown()


class Served:
    def __init__(self, process, port):
        self.process, self.port = process, port

    def wait_for_log(self, text):
        said = []
        for line in self.process.stderr:
            if text in line:
                return
            said.append(line)
        pytest.fail(f"serve never said {text}, only:\n{''.join(said)}")

    def get(self, path):
        connection = HTTPConnection("127.0.0.1", self.port)
        try:
            connection.request("GET", f"/{path}")
            return connection.getresponse().read().decode()
        finally:
            connection.close()

    def wait_until(self, holds):
        self.wait_for_log("Reloading browsers")
        while not holds():
            self.wait_for_log("Reloading browsers")


@contextmanager
def serving(folder, scratch):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "refdist", "serve", "-a", f"127.0.0.1:{port}"]
    env = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.PIPE, text=True) as process:
        giving_up = threading.Timer(PATIENCE_SECONDS, process.kill)
        giving_up.start()
        try:
            served = Served(process, port)
            served.wait_for_log("Serving on")
            yield served
        finally:
            process.terminate()
            process.communicate()
            giving_up.cancel()


@pytest.mark.slow
def test_serve_follows_a_store_that_is_deleted_and_made_again(tmp_path, tmp_path_factory, cli):
    scratch = tmp_path_factory.mktemp("scratch")
    cli("update", write(tmp_path / "first.json", document(reference(citation="First study"))))
    with serving(tmp_path, scratch) as served:
        assert "First study" in served.get("references/")
        shutil.rmtree(tmp_path / ".refdist")
        served.wait_until(lambda: "First study" not in served.get("references/"))
        cli("update", write(tmp_path / "second.json", document(reference(citation="Second study"))))
        served.wait_until(lambda: "Second study" in served.get("references/"))
    assert list(scratch.iterdir()) == []


@pytest.mark.slow
def test_serve_reloads_an_edited_script_and_an_edited_page(tmp_path, tmp_path_factory):
    with serving(copy_checkout(tmp_path), tmp_path_factory.mktemp("scratch")) as served:

        def script():
            return served.get(re.search(r"assets/web-\w+/ui/site\.js", served.get(""))[0])

        assert "edited" not in script()
        with (tmp_path / "refdist/web/ui/site.js").open("a") as file:
            file.write("// edited\n")
        served.wait_until(lambda: "// edited" in script())
        with (tmp_path / "docs/hosting.md").open("a") as file:
            file.write("\nAn added line.\n")
        served.wait_until(lambda: "An added line." in served.get("hosting/"))
