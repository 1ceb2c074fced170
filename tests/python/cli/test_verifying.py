"""`refdist verify`, on a scratch repository and a server on loopback."""

import json
import os
import subprocess
from hashlib import sha256
from http.server import BaseHTTPRequestHandler

import pytest

from refdist.format.models import Evidence
from refdist.project.pinned_file import PinnedFile
from tests.support.commands import lay_out, snapshot
from tests.support.documents import document, reference, write
from tests.support.server import serve_https

TABLE = b"# Results\r\n| cached | 91.0% |\r\n| other | 50% |\r\n"
FILES = {"tables/a b.md": TABLE, "--output=x": TABLE, "sums.json": b'{"a/b": [{"hit": 91, "all": 100.0}]}'}
IN_TABLE = {"path": "tables/a b.md", "sha256": sha256(TABLE).hexdigest(), "line": 2, "found": "91.0%"}
HIT, ALL = ({"pointer": f"/a~1b/0/{key}"} for key in ("hit", "all"))
PARTS = [HIT | {"field": "a", "found": "91"}, ALL | {"field": "b", "found": "100.0"}]
IN_JSON = {"path": "sums.json", "parts": PARTS, "arithmetic": "a / b"}
CASES = {
    "line": (0.91, IN_TABLE, "matched"),
    "pointers": (0.91, IN_JSON, "matched"),
    "pathLikeAnOption": (0.91, IN_TABLE | {"path": "--output=x"}, "matched"),
    "changedValue": (0.92, IN_TABLE | {"found": "92.0%"}, "mismatched"),
    "changedLine": (0.91, IN_TABLE | {"line": 3}, "mismatched"),
    "pastTheEnd": (0.91, IN_TABLE | {"line": 99}, "mismatched"),
    "changedHash": (0.91, IN_TABLE | {"sha256": "0" * 64}, "mismatched"),
    "changedPointer": (0.91, IN_JSON | {"parts": [PARTS[0] | ALL, PARTS[1]]}, "mismatched"),
    "pointerIntoText": (0.91, IN_JSON | {"path": "tables/a b.md"}, "mismatched"),
}
STATUSES = {name: status for name, (_, _, status) in CASES.items()}


def git(folder, *arguments):
    command = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.org", *arguments]
    own = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    return subprocess.run(command, env=own, check=True, capture_output=True, text=True).stdout.strip()


@pytest.fixture
def pinned(tmp_path):
    """A commit in clone/, which has since moved on."""
    clone = lay_out(tmp_path / "clone", FILES)
    for step in (("init",), ("add", "."), ("commit", "-m", "Publish")):
        git(clone, *step)
    commit = git(clone, "rev-parse", "HEAD")
    lay_out(clone, dict.fromkeys(FILES, b"revised"))
    git(clone, "commit", "-am", "Revise")
    return {"repository": "example/study", "commit": commit}


class Sources(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append(self.path)
        body = FILES.get(self.path[1:].replace("%20", " "))
        self.send_response(200 if body else 404)
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path_factory, monkeypatch):
    with serve_https(Sources, tmp_path_factory.mktemp("authority"), monkeypatch) as server:
        yield server


def figures(folder, cases, source):
    entries = (
        reference(metric=name, value=value, evidence=source(evidence) | evidence)
        for name, (value, evidence, _) in cases.items()
    )
    return write(folder / "set.json", document(*entries, reference(metric="bare")))


def statuses(result):
    found = {each["id"].split("/")[0]: each["status"] for each in json.loads(result.stdout)["results"]}
    assert found.pop("bare") == "no-evidence"
    return found


def served_by(server):
    return lambda evidence: {"url": f"https://{server.host}/{evidence['path'].replace(' ', '%20')}"}


def test_a_clone_is_read_at_the_pinned_commit(cli, pinned, tmp_path):
    more = {
        "noSuchFile": (0.91, IN_TABLE | {"path": "gone.md"}, "mismatched"),
        "otherCommit": (0.91, IN_TABLE | {"commit": "0" * 40}, "unreachable"),
    }
    path = figures(tmp_path, CASES | more, lambda _: pinned)
    git(tmp_path, "init", "--bare", "empty")
    before = snapshot(tmp_path)
    result = cli("verify", path, "--offline", "--clone", "empty", "--clone", "clone/tables", "--json")
    assert statuses(result) == STATUSES | {"noSuchFile": "mismatched", "otherCommit": "unreachable"}
    assert result.exit_code == 1 and snapshot(tmp_path) == before
    report = cli("verify", path, "--offline", "--clone", "clone").stdout
    assert '"91.0%" is not at line 3, which has "| other | 50% |".' in report
    assert report.endswith("12 figures: 3 matched, 7 mismatched, 1 unreachable, 1 without evidence.\n")


def test_each_file_is_fetched_once(cli, server, tmp_path):
    result = cli("verify", figures(tmp_path, CASES, served_by(server)), "--json")
    assert (statuses(result), result.exit_code) == (STATUSES, 1)
    assert len(server.seen) == len(FILES)


@pytest.mark.parametrize(("flags", "requests"), [((), 1), (("--offline",), 0)])
def test_an_unreachable_source_is_no_mismatch(cli, server, tmp_path, flags, requests):
    path = figures(tmp_path, {"gone": (0.91, IN_TABLE | {"path": "gone.md"}, None)}, served_by(server))
    result = cli("verify", path, "--json", *flags)
    assert (statuses(result), result.exit_code, len(server.seen)) == ({"gone": "unreachable"}, 0, requests)


def test_a_clone_spares_the_request(cli, server, pinned, tmp_path):
    path = figures(tmp_path, CASES, lambda each: served_by(server)(each) | {"commit": pinned["commit"]})
    assert (statuses(cli("verify", path, "--clone", "clone", "--json")), server.seen) == (STATUSES, [])


def test_a_folder_that_is_no_clone_is_named(cli):
    result = cli("verify", "--offline", "--clone", "nowhere")
    assert result.exit_code == 1 and "nowhere cannot be read as a git clone" in result.stderr


@pytest.mark.parametrize(
    ("line", "path", "stands"),
    [
        *((line, "t.md", True) for line in ("438", "| 438 |", "is 438.", "{438}", "438, 12", "400-438")),
        *((line, "t.md", False) for line in ("1438", "438.5", "0.438", "438k", "438%", "1,438", "438,000")),
        ("-438", "t.md", False),
        ("1,438,000", "t.csv", True),
    ],
)
def test_characters_must_be_a_whole_number(line, path, stands):
    evidence = Evidence(url=f"https://example.org/{path}", line=1, found="438")
    assert (not list(PinnedFile(line.encode()).differences(evidence))) == stands
