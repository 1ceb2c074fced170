import json

import markdown
import pytest
from bs4 import BeautifulSoup

from tests.support.documents import document, reference, write

CHECKABLE = {"locator": "Table 2", "asPrinted": "91.23%", "verifyAt": "https://example.org/study#t2"}


@pytest.mark.parametrize("command", ["check", "update"])
def test_a_warning_fails_only_when_strict(cli, tmp_path, command):
    write(tmp_path / "bare.json", document())
    strict = cli(command, "bare.json", "--strict")
    assert strict.exit_code == 1 and "no locator" in strict.stderr and not (tmp_path / ".refdist").exists()
    lenient = cli(command, "bare.json")
    assert lenient.exit_code == 0 and "1 warning:" in lenient.stderr
    assert json.loads(cli(command, "bare.json", "--json").stdout)["warnings"][0]["place"] == "references[0]"


@pytest.mark.parametrize("command", ["check", "update"])
def test_another_sets_warning_is_not_this_files(cli, tmp_path, command):
    cli("update", write(tmp_path / "bare.json", document(reference(citation="Other"))))
    result = cli(command, write(tmp_path / "full.json", document(reference(**CHECKABLE))), "--strict")
    assert (result.exit_code, result.stderr) == (0, "")


def test_a_dry_run_names_the_built_in_figures_that_would_go(cli, tmp_path):
    write(tmp_path / "mine.json", document(reference(citation="arXiv:2606.30560")))
    assert "cachedShare/arxiv-2606-30560--codex" in cli("update", "mine.json", "--dry-run").stderr


def test_the_checklist_has_the_files_figures_unrounded(cli, tmp_path):
    write(tmp_path / "a.json", document(reference(value=0.91234, **CHECKABLE)))
    listed = cli("check", "a.json", "--review").stdout
    assert listed.startswith("- [ ] ") and listed.count("- [ ] ") == 1
    assert all(text in listed for text in ("value 0.91234", *CHECKABLE.values()))


def test_text_stays_text_in_the_checklist(cli, tmp_path):
    text = "`` <b>[a](https://example.org) *b* `"
    write(tmp_path / "a.json", document(reference(asPrinted=text, population=text, opened=text)))
    page = BeautifulSoup(markdown.markdown(cli("check", "a.json", "--review").stdout), "html.parser")
    assert not page.select("a, b, em") and text in [code.text for code in page.select("code")]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"p90": 0.95}, "P90 95%, percentiles published on one side only)"),
        ({"p50": 0.9}, "P50 90%, no spread published)"),
        ({"min": 0.1, "p10": 0.5, "p99.9": 0.99, "n": 1200}, "min 10%, P10 50%, P99.9 99%, n = 1,200)"),
    ],
)
def test_list_says_what_is_published(cli, tmp_path, fields, words):
    cli("update", write(tmp_path / "a.json", document(reference(**fields))))
    assert words in cli("list", "cachedShare").stdout.splitlines()[-1]
