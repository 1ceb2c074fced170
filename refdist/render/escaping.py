"""Keeps a document's text as text where Jinja's autoescaping does not reach."""

import html
import re

MARKDOWN_PUNCTUATION = re.compile(r"[\\`*_\[\]<>|&]")


def for_theme(text: str) -> str:
    """The theme prints titles and labels unescaped. ASCII only, so that YAML carries it whole too."""
    return html.escape(text).encode("ascii", "xmlcharrefreplace").decode()


def for_markdown(text: str) -> str:
    """For running text in a Markdown file that is handed out as it is."""
    return MARKDOWN_PUNCTUATION.sub(r"\\\g<0>", text)


def without_secrets(text: str) -> str:
    """Drops the credentials and the query of any address in the text."""
    return re.sub(r"(?<=://)(?:[^\s/]*@)?([^\s?]*)\S*", r"\1", text)
