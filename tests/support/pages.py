"""Reads a built site's pages without a browser."""

import re
from functools import cache

from bs4 import BeautifulSoup


@cache
def soup(site, address):
    return BeautifulSoup((site / address / "index.html").read_text(), "html.parser")


def words(node):
    return " ".join(node.get_text().split())


def judgements(text):
    return re.findall(r"\b(?:good|bad|typical|(?:above|below) average|healthy)\b", text, re.IGNORECASE)
