"""Reads what a button copies."""

from playwright.sync_api import expect

from tests.support.widget import reach


def copied_markdown(page):
    reach(page, "#refdist-markdown").click()
    expect(page.locator("#refdist-taken")).not_to_be_empty()
    return page.evaluate("navigator.clipboard.readText()")
