import json
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler

import pytest

from tests.support.commands import snapshot
from tests.support.documents import document, reference, write
from tests.support.server import Server, running, serve_https

BODY = json.dumps(document()).encode()


class Replies(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append((self.path, self.headers["Authorization"]))
        with suppress(OSError):
            getattr(self, self.path.split("?")[0].strip("/").removesuffix(".json"))()

    def reply(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def team(self):
        self.reply(BODY)

    def moved(self):
        self.reply(b"", 302, Location="/team.json")

    def downgrade(self):
        self.reply(b"", 302, Location=f"http://127.0.0.1:{self.server.server_port}/team.json?token=SECRET")

    def loop(self):
        self.reply(b"", 302, Location="/loop")

    def missing(self):
        self.reply(BODY, 404)

    def login(self):
        self.reply(b"<!doctype html><title>Sign in</title>", Content_Type="text/html")

    def cut(self):
        self.reply(BODY, Content_Length=len(BODY) + 50)

    def cut_chunks(self):
        self.reply(b"ffff\r\n" + BODY, Content_Length=None, Transfer_Encoding="chunked")

    def announced_huge(self):
        self.reply(b"", Content_Length=2**30)

    def huge(self):
        self.reply(BODY.ljust(9 * 2**20), Content_Length=None)

    def invalid(self):
        self.reply(json.dumps(document(reference(population=""))).encode())

    def stall(self):
        time.sleep(3)

    def drip(self):
        self.reply(b"", Content_Length=len(BODY))
        for byte in BODY[:30]:
            self.wfile.write(bytes([byte]))
            time.sleep(0.1)

    def log_message(self, *_):
        pass


class Tunnel(BaseHTTPRequestHandler):
    """A proxy that leads only to the test's own server."""

    def do_CONNECT(self):
        self.server.seen.append(self.path)
        self.send_response(200)
        self.end_headers()
        with socket.create_connection(self.server.target) as upstream:
            threading.Thread(target=self.relay, args=(self.connection, upstream), daemon=True).start()
            self.relay(upstream, self.connection)

    def relay(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)


@pytest.fixture
def server(tmp_path_factory, monkeypatch):
    with serve_https(Replies, tmp_path_factory.mktemp("authority"), monkeypatch) as server:
        yield server


def test_credentials_and_query_are_used_but_not_kept(cli, server, tmp_path):
    result = cli("update", f"https://me:SECRET@{server.host}/moved.json?token=SECRET#SECRET")
    assert server.seen == [("/moved.json?token=SECRET", "Basic bWU6U0VDUkVU"), ("/team.json", None)]
    assert f"from https://{server.host}/moved.json." in result.stdout
    kept = snapshot(tmp_path).values()
    assert BODY in kept and not any(b"SECRET" in content for content in kept)


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("http://{}/team.json", "only https"),
        ("https://{}/downgrade", "which is not https"),
        ("https://{}/loop", "loop"),
        ("https://{}/missing", "404"),
        ("https://{}/login", "HTML page"),
        ("https://{}/cut", "cut off"),
        ("https://{}/cut_chunks", "cut off"),
        ("https://{}/announced_huge", "8 MiB"),
        ("https://{}/huge", "8 MiB"),
        ("https://{}/invalid", "population"),
        ("https://{}/stall", "stalled"),
        ("https://{}/drip", "stalled"),
        ("https://{}x/team.json", "not valid"),
    ],
)
def test_a_failed_fetch_names_its_cause_and_changes_nothing(cli, server, tmp_path, address, words):
    cli("update", write(tmp_path / "team.json", document(reference(value=0.1))))
    before = snapshot(tmp_path)
    timeout = 0.5 if words == "stalled" else 20
    result = cli(
        "update", f"{address.format(server.host)}?token=SECRET", "--name", "team", "--timeout", timeout
    )
    assert (result.exit_code, snapshot(tmp_path)) == (1, before)
    assert words in result.stderr and "SECRET" not in result.output


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"])
def test_a_certificate_is_trusted_only_through_a_setting(cli, server, monkeypatch, variable):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "certificate is not trusted" in cli("update", f"https://{server.host}/team.json").stderr
    monkeypatch.setenv(variable, server.bundle)
    assert cli("update", f"https://{server.host}/team.json").exit_code == 0


@pytest.mark.parametrize(("exempt", "tunnels"), [("", 1), ("127.0.0.1", 0)])
def test_the_proxy_settings_are_honoured(cli, server, monkeypatch, exempt, tunnels):
    with running(Server(("127.0.0.1", 0), Tunnel)) as proxy:
        proxy.seen, proxy.target = [], server.server_address
        monkeypatch.setenv("HTTPS_PROXY", f"http://127.0.0.1:{proxy.server_port}")
        monkeypatch.setenv("NO_PROXY", exempt)
        assert cli("update", f"https://{server.host}/team.json").exit_code == 0
    assert proxy.seen == [server.host] * tunnels


def linking(server, *paths):
    links = (f"https://{server.host}/{path}" for path in paths)
    return document(*(reference(citation=f"Study {at}", verifyAt=link) for at, link in enumerate(links)))


def test_links_are_asked_once_and_only_when_told(cli, server, tmp_path):
    write(tmp_path / "a.json", linking(server, "team#one", "team#two"))
    assert cli("check", "a.json", "--review").exit_code == 0 and server.seen == []
    result = cli("check", "a.json", "--links")
    assert (result.exit_code, len(server.seen)) == (0, 1) and "1 of 1 link answered" in result.stdout


def test_links_that_do_not_answer_are_named(cli, server, tmp_path):
    write(tmp_path / "a.json", linking(server, "moved", "missing", "stall"))
    result = cli("check", "a.json", "--links", "--timeout", "1.5", "--json")
    moved, missing, stalled = json.loads(result.stdout)["links"]
    assert (result.exit_code, moved["failure"], missing["figures"]) == (1, None, ["cachedShare/study-1"])
    assert "404" in missing["failure"] and "timed out" in stalled["failure"]


def test_no_link_is_asked_once_time_is_up(cli, server, tmp_path, monkeypatch):
    monkeypatch.setattr("refdist.project.links.TOTAL_SECONDS", 0)
    result = cli("check", write(tmp_path / "a.json", linking(server, "team")), "--links")
    assert (result.exit_code, server.seen) == (1, []) and "not asked" in result.stdout
