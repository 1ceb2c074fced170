"""Splitting lines, and picking fields from them, must give what plain JSON parsing gives."""

import json
import random

import pytest

READ = """async ([bytes, chunkSize, limit]) => {
  const { JsonLines } = await load("io/lines.js");
  const { shapeOf } = await load("io/json-picker.js");
  const shape = shapeOf({ number: true, id: true, text: {}, list: { text: {} } });
  const rows = [];
  const tally = { damaged: 0, overlong: 0 };
  const lines = new JsonLines(shape, ({ deep, ...row }) => rows.push(row), tally, limit);
  const all = Uint8Array.from(bytes, (character) => character.charCodeAt(0));
  for (let at = 0; at < all.length; at += chunkSize) lines.push(all.slice(at, at + chunkSize));
  lines.finishLine();
  return { rows, ...tally };
}"""
PIECES = [
    "a",
    "jar ",
    "!#",
    '"',
    "\\",
    "\\\\",
    "\n",
    "\x01",
    "u",
    "\\u00",
    "é",
    "→",
    "🫙",
    "\u2028",
    '":"',
    "]",
]


@pytest.fixture
def read(engine):
    def run(content, chunk_size=1 << 20, limit=1e9):
        return engine.evaluate(READ, [content.decode("latin-1"), chunk_size, limit])

    return run


def random_lines(rng, count):
    for _ in range(count):
        pieces = rng.sample(PIECES, rng.randint(1, 6))
        texts = ["".join(rng.choices(pieces, k=rng.choice([0, 9, 120, 260, 1100]))) for _ in range(4)]
        unwanted = {"text": texts[3], "values": [-0.5e-7, 10, None, True, False, {}, []]}
        row = {"other": unwanted, "id": texts[0], "text": texts[1], "list": [{"text": texts[2], "other": 1}]}
        separators = rng.choice([(",", ":"), (" ,\t", " : ")])
        yield json.dumps(row, ensure_ascii=rng.random() < 0.5, separators=separators).encode()


@pytest.mark.parametrize("chunk_size", [7, 1000, 1 << 24])
def test_only_wanted_fields_survive_whole_or_by_their_ends(read, chunk_size):
    lines = list(random_lines(random.Random(1), 200))
    result = read(b"\n".join(lines), chunk_size)
    assert result["damaged"] == 0
    assert len(json.dumps(result["rows"])) < len(json.dumps(list(map(json.loads, lines)))) / 2
    for row, original in zip(result["rows"], map(json.loads, lines), strict=True):
        assert row.keys() == {"id", "text", "list"}
        assert row["id"] == original["id"]
        assert ends(row["text"]) == ends(original["text"])
        assert ends(row["list"][0]["text"]) == ends(original["list"][0]["text"])


def ends(text):
    """An escaped character can take twelve bytes."""
    return text[:7], text[-3:]


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        (rb'{"\u0069d":1}', 1),
        (b'{"id":1,"id":2}', 2),
        (b' {"id":1} \r', 1),
        (b'{"id":"%s"}' % (b"x" * 300_000), "x" * 300_000),
        (b'{"id":1,"deep":%s}' % (b"[" * 20_000 + b"]" * 20_000), 1),
    ],
    ids=["escaped key", "repeated key", "spaces", "long", "deep"],
)
def test_an_odd_line_is_read_between_plain_ones(read, line, wanted):
    assert [found.get("id") for found in read(b"{}\n%s\n{}" % line)["rows"]] == [None, wanted, None]


@pytest.mark.parametrize(
    "value",
    ["01", "1.", "-", "1e", "+1", ".5", "tru", "nulll", "[1,]", "[1}", '{"a":1,}', '{"a"}', "1}{", ""],
)
def test_a_flaw_in_an_unwanted_field_is_damage(read, value):
    assert read(b'{"other":%s}\n{}' % value.encode()) == {"rows": [{}], "damaged": 1, "overlong": 0}


def is_json(line):
    try:
        json.loads(line.decode(errors="replace"))
    except ValueError:
        return False
    return True


def test_a_line_is_damaged_exactly_when_it_is_not_json(read):
    rng = random.Random(2)
    lines = []
    for number, line in enumerate(random_lines(rng, 1000)):
        at = rng.randrange(1, len(line)) if number % 2 else line.index(b"values") + rng.randrange(60)
        damage = rng.choice(
            [b'"', b",", b"}", b"0", b"\\", b"\x00", b"\t", b"\xff", b"\x80" * 9, b"\\u12", b""]
        )
        lines.append(b'{"number":%d,' % number + line[1:at] + damage + line[at + rng.choice([0, 1, 5000]) :])
    result = read(b"\n".join(lines))
    sound = [number for number, line in enumerate(lines) if is_json(line)]
    assert 100 < len(sound) < 900
    assert [row["number"] for row in result["rows"]] == sound
    assert result["damaged"] == len(lines) - len(sound)


@pytest.mark.parametrize(("limit", "rows", "overlong"), [(108, 3, 0), (107, 2, 1)])
def test_a_line_over_the_limit_is_skipped(read, limit, rows, overlong):
    result = read(b'{}\n{"a":"' + b"x" * 100 + b'"}\n{}', chunk_size=16, limit=limit)
    assert (len(result["rows"]), result["overlong"], result["damaged"]) == (rows, overlong, 0)


SIZES = """async ([line]) => {
  const { JsonLines } = await load("io/lines.js");
  const { shapeOf } = await load("io/json-picker.js");
  const { sized, unionOf } = await load("io/wanted.js");
  const fields = unionOf({ blocks: { type: true } }, { ...sized("blocks"), blocks: sized("content") });
  let found;
  const lines = new JsonLines(shapeOf(fields), (row) => { found = row; }, {});
  lines.push(new TextEncoder().encode(`${line}\\n`));
  return [found.blocksSize, ...found.blocks.map((block) => [block.type, block.contentSize ?? null])];
}"""


@pytest.mark.parametrize("start", ["", " "], ids=["picked", "parsed in full"])
@pytest.mark.parametrize(
    ("content", "counted"),
    [
        ('"é\\n"', '"é\\n"'),
        ('[{"source":{"data":"AAAA"}},{"text":"b"}]', '[{"source":{"data":""}},{"text":"b"}]'),
        ('[{"image_url":"data:image/png;base64,AAAA"}]', '[{"image_url":""}]'),
        ('{"data":{"date":"AAAA"}}', '{"data":{"date":"AAAA"}}'),
        ("null", "null"),
        (r'"\u003c\u00E9\u4e2d\ud83d\ude00\u001b\\u0041"', r'"<é中😀\u001b\\u0041"'),
        ('[ {"text" : "a b", "data": "\\u002b"}\t]', '[{"text":"a b","data":""}]'),
    ],
)
def test_a_size_is_the_bytes_of_a_value_less_its_images_however_it_is_spelt(engine, start, content, counted):
    blocks = '[{"type":"a","content":%s},{"type":"b"}]'
    found = engine.evaluate(SIZES, [start + '{"data":"AAAA","blocks":' + blocks % content + "}"])
    assert found == [len((blocks % counted).encode()), ["a", len(counted.encode())], ["b", None]]
