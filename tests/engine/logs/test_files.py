"""Which files are opened, how their bytes are read, and what is said about the rest."""

import gzip
import json
import random

import pytest

from tests.engine.logs.rows import Claude, as_bytes, case_files

main = Claude()
LOG = as_bytes([main.user(0, "Zähle → 🫙"), main.call(1)], ensure_ascii=False)


def skipped(analysis):
    return {path: group["reason"] for group in analysis["report"]["skipped"] for path in group["paths"]}


def test_only_the_logs_in_an_agents_folder_are_opened(analyse):
    logs = [".claude/projects/app/a.jsonl", "me/.codex/sessions/c.jsonl", ".codex/archived_sessions/b.jsonl"]
    logs += ["backup/renamed.JSONL", "loose.jsonl"]
    others = [".claude/history.jsonl", ".claude/.credentials.json", ".claude/plugins/x/data.jsonl"]
    others += [".claude/projects/app/notes.txt", ".codex/auth.json", ".codex/log/trace.jsonl"]
    others += ["copy/history.jsonl", "copy/._a.jsonl", "settings.json", "auth.json", ".credentials.json"]
    analysis = analyse(dict.fromkeys(logs + others, LOG))
    assert analysis["report"]["read"] == len(logs)
    assert skipped(analysis) == dict.fromkeys(others, "unopened")
    assert analysis["reading"]["problems"] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_single_file_of_any_name_and_encoding(analyse, encoding):
    reading = analyse({"export.dat": LOG.decode().replace("\n", "\r\n").encode(encoding)})["reading"]
    assert (reading["totals"]["calls"], reading["totals"]["turns"], reading["problems"]) == (1, 1, [])


@pytest.mark.parametrize(
    ("content", "reason"),
    [(b"", "empty"), (b"\x89PNG\r\n\x00", "malformed"), (b'{"type":"user","message":"hi"}\n', "foreign")],
)
def test_a_file_that_is_no_log_costs_only_itself(analyse, content, reason):
    analysis = analyse({"a/log.jsonl": LOG, "a/other.jsonl": content})
    assert skipped(analysis) == {"a/other.jsonl": reason}
    assert analysis["report"]["tally"]["damaged"] == 0
    assert analysis["reading"]["totals"]["calls"] == 1


@pytest.mark.parametrize("files", [{}, {"photos/cat.png": b"x"}, {"a/b.jsonl": as_bytes([main.user(0)])}])
def test_no_logs_gives_no_figures_and_says_where_they_are(analyse, files):
    reading = analyse(files)["reading"]
    assert reading["figures"] == {}
    assert "totals" not in reading
    for advice in ("macOS", "Linux", "Windows", "where each agent keeps", "hidden"):
        assert advice in " ".join(reading["problems"])


def test_files_picked_one_by_one_may_have_any_name(analyse):
    private = [".env", "server.pem", "id_ed25519"]
    analysis = analyse(dict.fromkeys(["a.json", "b", "c.jsonl", *private], LOG))
    assert skipped(analysis) == dict.fromkeys(private, "unopened")


def test_a_pretty_printed_log_is_read(analyse):
    reading = analyse({"a/1.jsonl": LOG, "a/2.jsonl": as_bytes([main.call(5)], indent=2)})["reading"]
    assert (reading["totals"]["calls"], reading["problems"]) == (2, [])


def test_an_empty_file_does_not_stand_in_for_a_compressed_one(analyse):
    analysis = analyse({"a/1.jsonl": b"", "a/1.jsonl.zst": LOG})
    assert skipped(analysis) == {"a/1.jsonl": "empty"}


def test_zstd_is_read_or_named(analyse, has_zstd):
    analysis = analyse(case_files("codex-zst-and-archive"))
    assert sorted(skipped(analysis).values()) == (["twin"] if has_zstd else ["compressed", "twin"])
    if not has_zstd:
        (problem,) = analysis["reading"]["problems"]
        assert "1 file" in problem
        assert "`zstd -d" in problem
        assert "may be missing" in analysis["reading"]["cautions"][0]


@pytest.mark.parametrize(("fails", "expected"), [(False, 2), (True, "broken")])
def test_zstd_goes_through_the_browsers_decompressor(engine, fails, expected):
    script = """async ([text, fails]) => {
      const { readFile } = await load("measure/read-file.js");
      const native = DecompressionStream;
      const transform = (chunk, out) => (fails ? out.error(new TypeError()) : out.enqueue(chunk.slice(4)));
      globalThis.DecompressionStream = function () { return new TransformStream({ transform }) };
      const file = new File([new Uint8Array([0x28, 0xb5, 0x2f, 0xfd]), text], "a.zst");
      const result = await readFile({ file, path: "a.zst" }, () => {});
      globalThis.DecompressionStream = native;
      return result.reason ?? result.threads[0].events.length;
    }"""
    assert engine.evaluate(script, [LOG.decode(), fails]) == expected


def test_damaged_lines_and_copies_are_counted(analyse):
    damaged = analyse(case_files("claude-damaged-lines"))
    # Two cut rows and a bare null. The blank line is not damage.
    assert damaged["report"]["tally"]["damaged"] == 3
    assert "3 damaged lines" in damaged["reading"]["problems"][0]
    assert analyse(case_files("claude-fork-replays-history"))["report"]["copies"] == 2


def variants(value):
    """The value with each of its parts in turn replaced by one of another type."""
    yield from (None, 7, "x", [None], {"toString": 1})
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in parts:
        for variant in variants(part):
            changed = value.copy()
            changed[key] = variant
            yield changed


@pytest.mark.parametrize(
    "case", ["claude-subagent-files", "claude-queued-prompt", "codex-fork-replay", "codex-usage-record"]
)
def test_a_field_of_the_wrong_type_never_costs_the_file(analyse, case):
    rows = [json.loads(line) for _, content in case_files(case) for line in content.splitlines()]
    analysis = analyse({"odd.jsonl": [variant for row in rows for variant in variants(row)]})
    assert skipped(analysis) == {}
    assert 0 <= analysis["reading"]["figures"]["cachedShare"]["value"] <= 1


@pytest.mark.parametrize("spare", [0, 1, 50])
def test_files_in_one_stream_keep_their_own_bytes(analyse, spare):
    """The second file starts just before a chunk ends, and no file ends in a newline."""
    first = LOG.strip().ljust(2**20 - spare)
    second = as_bytes([Claude("s2").call(1)]).decode().strip().ljust(600_000).encode("utf-16")
    third = as_bytes([Claude("s3").call(1)]).strip().ljust(1_300_000)
    analysis = analyse({"a/1.jsonl": first, "a/2.jsonl": second, "a/3.jsonl": third})
    assert (analysis["reading"]["totals"]["sessions"], analysis["reading"]["problems"]) == (3, [])


def test_a_file_that_ends_early_is_not_taken_for_whole(engine):
    script = """async (text) => {
      const { readFile } = await load("measure/read-file.js");
      const file = { size: 10_000, stream: () => new Blob([text]).stream() };
      return readFile({ file, path: "a.jsonl" }, () => {});
    }"""
    assert engine.evaluate(script, LOG.decode()) == {"path": "a.jsonl", "reason": "changed"}


def test_a_browser_that_cannot_read_into_a_buffer(engine):
    script = """async (text) => {
      const { readFile } = await load("measure/read-file.js");
      const blob = new Blob([text]);
      const file = { size: blob.size, stream: () => blob.stream().pipeThrough(new TransformStream()) };
      return (await readFile({ file, path: "a.jsonl" }, () => {})).threads[0].events.length;
    }"""
    assert engine.evaluate(script, LOG.decode()) == 2


def test_a_line_of_20_megabytes(engine):
    script = """async ([before, after]) => {
      const { readFile } = await load("measure/read-file.js");
      const file = new File([before, "jar → ".repeat(2.5e6), after], "a.jsonl");
      const { threads, tally } = await readFile({ file, path: "a.jsonl" }, () => {});
      return [file.size > 20e6, threads[0].events.map(({ kind }) => kind), tally.damaged];
    }"""
    assert engine.evaluate(script, LOG.decode().split("Zähle")) == [True, ["prompt", "call"], 0]


def packed(*members, level=6):
    return b"".join(gzip.compress(member, level, mtime=0) for member in members)


NOISE = b'{"noise":"%s"}\n' % random.Random(1).randbytes(1_500_000).hex().encode()
# Stored as it is, so that the next member starts one byte before the first chunk ends.
FILLER = b" " * (2**20 - 2**10)
FILLER += b" " * (2**20 - 1 - len(packed(FILLER, level=0)))
GZIPS = {
    "one member": packed(LOG),
    "several, cut inside a line": packed(LOG[:40], b"", LOG[40:90], LOG[90:]),
    "longer than a chunk": packed(NOISE, LOG, NOISE),
    "a mark across chunks": packed(FILLER, level=0) + packed(LOG),
    "a member that starts a chunk": packed(FILLER + b" ", level=0) + packed(LOG),
    "a mark by chance": packed(b'{"a":"\x1f\x8b\x08"}\n' + LOG, level=0),
}


@pytest.mark.parametrize("kind", GZIPS)
def test_gzip_gives_what_the_plain_file_does(analyse, kind):
    beside = {"a/2.jsonl": [Claude("s2").call(1)]}
    unpacked = analyse({"a/1.jsonl.gz": GZIPS[kind], **beside})
    plain = analyse({"a/1.jsonl": gzip.decompress(GZIPS[kind]), **beside})
    assert unpacked["reading"]["totals"] == plain["reading"]["totals"]
    assert (unpacked["report"]["tally"], skipped(unpacked)) == (plain["report"]["tally"], {})


BROKEN_GZIPS = {
    "cut short": packed(LOG)[:-20],
    "cut in its second member": packed(LOG, LOG)[:-20],
    "cut, then appended to": packed(LOG)[:-20] + packed(LOG),
    "a wrong checksum": packed(LOG)[:-8] + b"\0\0\0\0" + packed(LOG)[-4:],
    "zeros between members": packed(LOG) + bytes(9) + packed(LOG),
    "only a mark": b"\x1f\x8b\x08",
}


@pytest.mark.parametrize("kind", BROKEN_GZIPS)
def test_a_damaged_gzip_is_left_out_and_named(analyse, kind):
    analysis = analyse({"a/1.jsonl.gz": BROKEN_GZIPS[kind], "a/2.jsonl": LOG})
    assert skipped(analysis) == {"a/1.jsonl.gz": "broken"}
    assert "may be missing" in analysis["reading"]["cautions"][0]


ID, OTHER_ID = "0199a213-81c0-7800", "0199a213-81c0-7801"


@pytest.mark.parametrize(
    ("plain", "compressed", "is_twin"),
    [
        ("a/1.jsonl", "a/1.jsonl.gz", True),
        (f"a/{ID}.jsonl", f"old/{ID}.jsonl.gz", True),
        (f"a/{ID}/events.jsonl", f"old/{ID}/events.jsonl.gz", True),
        (f"a/{ID}/events.jsonl", f"a/{OTHER_ID}/events.jsonl.gz", False),
        ("a/log.jsonl", "b/log.jsonl.gz", False),
    ],
)
def test_a_plain_file_hides_only_its_own_twin(analyse, plain, compressed, is_twin):
    analysis = analyse({plain: LOG, compressed: packed(as_bytes([Claude("s2").call(1)]))})
    assert skipped(analysis) == ({compressed: "twin"} if is_twin else {})
