"""Drives WebKitGTK, Safari's engine, by WebDriver. Run as a module, it installs what that needs."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection

from tests.support.browser import apt_install

PROGRAMS = ("WebKitWebDriver", "xvfb-run", "xauth")
PACKAGES = ("webkit2gtk-driver", "xvfb", "xauth")
MISSING = f"The WebKit test needs the packages {', '.join(PACKAGES)}. Run `make webkit` on Debian or Ubuntu."
PATIENCE_SECONDS = 60
CONTROL = "\ue009"


def is_installed():
    return all(map(shutil.which, PROGRAMS))


class Page:
    def __init__(self, port):
        self.port, self.path = port, "/session"
        wanted = {"timeouts": {"implicit": PATIENCE_SECONDS * 1000}}
        self.path += "/" + self.send("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def send(self, command, **body):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=2 * PATIENCE_SECONDS)
        connection.request("POST", self.path + command, json.dumps(body))
        with connection.getresponse() as reply:
            value = json.load(reply)["value"]
        assert reply.status == 200, (command, body, value)
        return value

    def find(self, selector):
        """Waits for the element, and gives the path of its commands."""
        [element] = self.send("/element", using="css selector", value=selector).values()
        return f"/element/{element}"

    def click(self, selector):
        self.send(f"{self.find(selector)}/click")

    def type(self, selector, text):
        self.send(f"{self.find(selector)}/value", text=text)

    def run(self, script, *arguments):
        return self.send("/execute/sync", script=script, args=arguments)

    def text(self, selector):
        self.find(selector)
        return self.run("return document.querySelector(arguments[0]).textContent", selector)


@contextmanager
def open_page(home):
    assert is_installed(), MISSING
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), "TZ": "UTC"}
    with subprocess.Popen(command, env=environment, start_new_session=True) as driver:
        try:
            yield connect(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def connect(port):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return Page(port)
        except ConnectionRefusedError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


if __name__ == "__main__" and not is_installed() and not apt_install("--no-install-recommends", *PACKAGES):
    sys.exit(MISSING)
