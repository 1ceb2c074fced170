"""Serves a folder on loopback, under a sub-path as on GitHub Pages."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

SUB_PATH = "/team/refdist/"


class SubPathHandler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "outside-the-sub-path"
        return super().translate_path(f"/{inside}")

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    # A page asks for many modules at once, and a refused connection is retried a second later.
    request_queue_size = 128


@contextmanager
def running(server):
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()


@contextmanager
def serve(folder):
    with running(Server(("127.0.0.1", 0), partial(SubPathHandler, directory=folder))) as server:
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
