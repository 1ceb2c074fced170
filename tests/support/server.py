"""Serves a folder on loopback, under a sub-path as on GitHub Pages."""

import os
import ssl
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import trustme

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


@contextmanager
def serve_https(handler, folder, monkeypatch):
    """With a certificate that refdist trusts, kept in `folder`, and no proxy."""
    authority = trustme.CA()
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    server = Server(("127.0.0.1", 0), handler)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    server.seen, server.host = [], f"127.0.0.1:{server.server_port}"
    server.bundle = str(folder / "ca.pem")
    authority.cert_pem.write_to_path(server.bundle)
    for name in [name for name in os.environ if name.upper().endswith(("_PROXY", "_CA_BUNDLE"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SSL_CERT_FILE", server.bundle)
    with running(server):
        yield server
