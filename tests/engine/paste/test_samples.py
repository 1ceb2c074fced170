"""Every sample gives its values, however it reached the box."""

import json
import textwrap

import pytest

from tests.engine.paste.samples import ALL_CASES, CASES, sample, values

each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])


def by_line(change):
    return lambda text: "\n".join(change(line) for line in text.split("\n"))


def cut_at(width):
    return by_line(lambda line: "\n".join(line[at : at + width] for at in range(0, len(line), width)))


DISGUISES = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "colours": by_line(lambda line: f"\x1b[1;32m{line}\x1b[0m".replace(" ", "\x1b[39m ")),
    "shell": lambda text: (
        f"me@box:~/app2$ npx tool@20 --json\nnpm warn exec 1 package\n{text}\nme@box:~/app2$ "
    ),
    "fence": lambda text: f"Here is mine:\n```text\n{text}\n```\n",
    "indent": lambda text: textwrap.indent(text, "  "),
    "no-break spaces": lambda text: text.replace("  ", "\u00a0 "),
    "trimmed": lambda text: by_line(str.rstrip)(text).strip(),
}


@each_case
def test_sample(read, case):
    reading = read(sample(case["file"]))
    assert reading["format"] == case["format"]
    assert not reading.get("problems")
    for metric, expected in case["expect"].items():
        if expected is None:
            assert metric not in reading["figures"]
            assert reading["unmeasured"][metric]
        else:
            assert values(reading)[metric] == pytest.approx(expected, abs=5e-5)
    split = {
        agent: own["cachedShare"]["value"]
        for agent, own in reading.get("byAgent", {}).items()
        if "cachedShare" in own
    }
    if "byAgent" in case or len(split) > 1:
        assert split == pytest.approx(case["byAgent"], abs=5e-5)


@each_case
def test_disguise_makes_no_difference(read, read_all, case):
    text = sample(case["file"])
    expected = [values(read(text))]
    results = read_all([disguise(text) for disguise in DISGUISES.values()])
    for name, readings in zip(DISGUISES, results, strict=True):
        assert [values(reading) for reading in readings] == expected, name


@pytest.mark.parametrize(
    "case", [c for c in CASES if c["format"] != "anthropic-csv"], ids=lambda c: c["file"]
)
@pytest.mark.parametrize("step", [9, pytest.param(1, marks=pytest.mark.slow)])
def test_wrapping_makes_no_difference(read, read_all, case, step):
    text = sample(case["file"])
    expected = [values(read(text))]
    wraps = {f"cut at {width}": cut_at(width) for width in range(40, 121, step)}
    if "{" not in text:
        for width in range(40, 121, 5 * step):
            wraps[f"filled to {width}"] = by_line(
                lambda line, width=width: textwrap.fill(line, width, break_on_hyphens=False)
            )
    results = read_all([wrap(text) for wrap in wraps.values()])
    wrong = [name for name, found in zip(wraps, results, strict=True) if list(map(values, found)) != expected]
    assert not wrong, wrong


@each_case
def test_what_is_stored_quotes_nothing(engine, catalog, case):
    script = """async (text, catalog) => {
      const readings = await (await load("paste/text.js")).readText(text, { catalog });
      return readings.map((await load("core/reading.js")).derivedPart);
    }"""
    [derived] = engine.evaluate(script, sample(case["file"]), catalog)
    assert derived["format"] == case["format"]
    # Only a model's public name is kept, and only beside its cost.
    public = {"claude-sonnet-4-5", "claude-haiku-4-5", "gpt-5.2-codex", "gpt-5.4", "unlisted models"}
    assert derived.pop("costByModel", {}).keys() <= public
    stored = json.dumps(derived)
    for private in ("demo", "0000-4000", "sonnet", "opus", "gpt-", "Bash", "0a1b2c3d"):
        assert private not in stored


@pytest.mark.parametrize(
    "case", [case for case in ALL_CASES if case not in CASES], ids=lambda case: case["file"]
)
def test_session_log_is_passed_on(read, case):
    reading = read(sample(case["file"]))
    assert (reading["format"], reading["figures"]) == ("logs", {})
    assert reading["log"].split() == sample(case["file"]).split()


def test_several_tools_in_one_paste(read, read_all):
    first_of_each = {case["format"]: case["file"] for case in reversed(CASES)}
    texts = {format_: sample(name) for format_, name in first_of_each.items()}
    alone = {format_: values(read(text)) for format_, text in texts.items()}
    pairs = [(one, other) for one in texts for other in texts if one != other]
    results = read_all([f"{texts[one]}\n{texts[other]}" for one, other in pairs])
    wrong = [
        pair
        for pair, readings in zip(pairs, results, strict=True)
        if {reading["format"]: values(reading) for reading in readings} != {key: alone[key] for key in pair}
    ]
    assert not wrong, wrong


def test_figure_typed_beside_a_tools_output(read_all):
    [[tool, typed]] = read_all([sample("codex-exit.txt") + "\nturns per session: 4"])
    assert (tool["format"], values(typed)) == ("codex-exit", {"turnsPerSession": 4})


def test_comparison_is_handed_on_whole(read):
    text = '{"schema": "refdist.comparison.v1", "figures": {"cachedShare": 0.5}, "comparisons": []}'
    assert (read(text)["format"] != "typed", values(read(text))) == (True, {"cachedShare": 0.5})
    assert read(text[:-5])["figures"] == {}


def test_blank_text_gives_nothing(read_all):
    assert read_all(["", " \r\n\ufeff"]) == [[], []]
