"""Reads what a button copies."""

from playwright.sync_api import expect


def copied_markdown(page):
    page.click("#refdist-markdown")
    expect(page.locator("#refdist-taken")).not_to_be_empty()
    return page.evaluate("navigator.clipboard.readText()")
