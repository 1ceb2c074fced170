"""What is kept from one filter to the next never changes a figure."""

from tests.engine.logs.rows import DAY, Claude, as_bytes, encoded

IN_TURN_AND_AFRESH = """async (files, rows, filters) => {
  const { analyser } = await load("measure/analyser.js");
  const picks = [await readPick(pickedFiles(files))];
  const analyse = await analyser(picks, rows);
  const afresh = await Array.fromAsync(filters, async (filter) => (await analyser(picks, rows))(filter));
  return [filters.map(analyse), afresh].map((all) => all.map(({ reading }) => reading));
}"""
DAMAGED = b'{"type":"assistant","message":{"usage":{"input_tok\n'
FILTERS = [
    {},
    {"from": "2026-09-02"},
    {"to": "2026-09-02"},
    {"from": "2026-09-03", "to": "2026-09-04", "previous": True},
    {"agent": "codex"},
    {"agent": "", "previous": True},
    {},
]


def session(name, days):
    log = Claude(name)
    return [
        row
        for day in days
        for row in (log.user(day * DAY), log.call(day * DAY + 5, 1000 * (day + 1), 300 * day, 10 + day))
    ]


def test_a_filter_gives_the_same_whatever_came_before(engine, requests):
    files = {"a/1.jsonl": session("s1", range(4)), "a/2.jsonl": session("s2", [1])}
    files["a/3.jsonl"] = as_bytes(session("s3", [2])) + DAMAGED + as_bytes(session("s3", [3]))
    in_turn, afresh = engine.evaluate(IN_TURN_AND_AFRESH, encoded(files), requests, FILTERS)
    assert [reading["totals"]["calls"] for reading in in_turn] == [7, 6, 3, 4, 0, 7, 7]
    assert in_turn == afresh
