import json

import pytest


@pytest.fixture(scope="session")
def read_all(module_page, catalog):
    """The readings of many texts, in one trip to the browser."""
    script = """async ([texts, page]) => {
        const { readText } = await import(new URL("paste/text.js", location.href));
        const results = [];
        for (const text of JSON.parse(texts)) results.push(await readText(text, JSON.parse(page)));
        const isBroken = (value) => typeof value === "number" && !isFinite(value);
        return JSON.stringify(results, (_, value) => (isBroken(value) ? "NaN" : value));
    }"""

    def call(texts, **page):
        arguments = [json.dumps(texts), json.dumps({"catalog": catalog, **page})]
        return json.loads(module_page.evaluate(script, arguments))

    return call


@pytest.fixture(scope="session")
def read(read_all):
    """The one reading of a text."""

    def call(text, **page):
        [[reading]] = read_all([text], **page)
        return reading

    return call
