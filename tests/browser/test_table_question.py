"""The question that a table of calls can leave open."""

import pytest
from playwright.sync_api import expect

from tests.engine.logs.test_table import PLAIN
from tests.support.accessibility import violations
from tests.support.widget import comparison, paste, pick, press


@pytest.mark.slow
def test_the_reader_says_what_input_tokens_hold(compare, tmp_path):
    unclear = PLAIN.replace("prompt_", "input_")
    question = compare.get_by_role("group", name="A question about your table")
    paste(compare, unclear)
    expect(question).to_contain_text("include the cached tokens?")
    assert violations(compare) == []
    press(compare, "Yes, it is the whole prompt")
    assert comparison(compare)["totals"]["promptTokens"] == 30_000

    picked = tmp_path / "october.csv"
    picked.write_text(unclear)
    pick(compare, picked)
    expect(question).to_contain_text("october.csv")
    press(compare, "No, they come on top")
    expect(question).to_have_count(0)
    assert comparison(compare)["totals"]["promptTokens"] == 42_500
