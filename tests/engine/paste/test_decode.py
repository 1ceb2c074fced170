import pytest

from tests.engine.paste.samples import sample

SHORT = "cachedShare 28,8\u00a0% – café"
TABLE = sample("ccusage20-codex-table.txt")


@pytest.fixture
def decode(engine):
    script = """async (bytes) =>
        (await load("io/decode.js")).decodeText(new Blob([new Uint8Array(bytes)]))"""
    return lambda data: engine.evaluate(script, list(data))


@pytest.mark.parametrize("text", [SHORT, TABLE, "5"], ids=["line", "table", "digit"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_is_followed(decode, text, encoding):
    assert decode(("\ufeff" + text).encode(encoding)) == text


def test_without_a_mark_it_is_utf8(decode):
    assert decode(SHORT.encode()) == SHORT


@pytest.mark.parametrize(
    ("content", "is_blamed"),
    [
        ("Prompt tokens per call;68\u00a0000".encode("cp1252"), True),
        ("Prompt tokens per call;68000".encode("utf-16-le"), True),
        ("Prompt tokens per call;68\u00a0000".encode(), False),
        (b"Prompt tokens per call;many", False),
    ],
)
def test_the_encoding_is_named_when_it_costs_a_figure(decode, read, content, is_blamed):
    problems = read(decode(content)).get("problems", [])
    assert any("as UTF-8" in problem for problem in problems) == is_blamed


def test_one_damaged_character_leaves_utf8_alone(decode):
    assert decode("│ 5 │".encode()[:-1]) == "│ 5 \ufffd"
