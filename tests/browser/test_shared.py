"""A link and the example are shown apart from the reader's own figures."""

import pytest
from playwright.sync_api import expect

from tests.support.sampling import sample
from tests.support.widget import comparison, make_link, paste, paste_from_clipboard, press, settle, visit

MINE = "turnsPerSession 3"


@pytest.mark.slow
def test_the_example_is_labelled_and_gives_way_to_real_figures(compare):
    press(compare, "example")
    assert "made up" in compare.inner_text("#refdist-inputs") and comparison(compare)["example"]
    paste(compare, MINE)
    assert "made up" not in compare.inner_text("#refdist").lower()
    assert comparison(compare)["figures"] == {"turnsPerSession": 3}


@pytest.mark.parametrize("how", sample(["pasted"], rest=["opened", "followed in place"]))
def test_a_link_is_shown_apart_from_the_readers_figures(compare, site_url, how):
    paste(compare, "cachedShare 50%")
    link = make_link(compare)
    paste(compare, MINE)
    if how == "pasted":
        paste_from_clipboard(compare, "#refdist-paste", link)
    else:
        if how == "opened":
            visit(compare, f"{site_url}metrics/cached-share/")
        compare.goto(link)
    expect(compare.locator("h1")).to_contain_text("A shared profile")
    assert comparison(compare)["figures"] == {"cachedShare": 0.5}
    compare.reload()
    settle(compare)
    expect(compare.locator("h1")).to_contain_text("A shared profile")
    press(compare, "Back to mine")
    expect(compare.locator("h1")).to_contain_text("Your profile")
    assert comparison(compare)["figures"] == {"turnsPerSession": 3}


@pytest.mark.slow
def test_a_link_leaves_the_readers_arrangement_alone(compare, new_page, site_url):
    figures = "cachedShare 50%\ncallsPerSession 60"
    paste(compare, figures)
    compare.select_option("#refdist-beside", index=1)
    settle(compare)
    reader = visit(new_page(), f"{site_url}compare/")
    paste(reader, figures)
    reader.select_option("#refdist-order", "difference")
    reader.goto(make_link(compare))
    expect(reader.locator(".rd-study-how")).to_contain_text("chosen by hand")
    expect(reader.locator(".rd-study h2")).to_have_text(compare.inner_text(".rd-study h2"))
    expect(reader.locator("#refdist-order")).to_have_value("")
    reader.reload()
    press(reader, "Back to mine")
    assert [reader.input_value(f"#refdist-{name}") for name in ("beside", "order")] == ["", "difference"]


@pytest.mark.slow
def test_the_example_by_link_never_mixes_with_real_figures(compare, new_page, site_url):
    press(compare, "example")
    example, link = comparison(compare), make_link(compare)
    reader = visit(new_page(), f"{site_url}compare/")
    paste(reader, MINE)
    reader.goto(link)
    expect(reader.locator("h1")).to_contain_text("An example profile")
    assert comparison(reader)["figures"] == example["figures"]
    paste(reader, "turnsPerSession 4")
    assert comparison(reader)["figures"] == {"turnsPerSession": 4}


@pytest.mark.slow
def test_a_link_holds_nothing_typed_on_another_metrics_page(page, new_page, site_url):
    for slug, text in (("cost-per-session", "$0.61"), ("cached-share", "50%")):
        visit(page, f"{site_url}metrics/{slug}/").fill("#refdist-value", text)
        settle(page)
    link = make_link(page).replace("metrics/cached-share/", "compare/")
    assert comparison(visit(new_page(), link))["figures"] == {"cachedShare": 0.5}
