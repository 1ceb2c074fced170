import json

import pytest

from tests.engine.logs.rows import as_bytes, encoded
from tests.support import deno
from tests.support.data import PRICES

FROZEN_PRICES = json.loads(PRICES.read_text("utf-8"))


@pytest.fixture(scope="session")
def engine():
    with deno.running() as running:
        yield running


@pytest.fixture(scope="session")
def js(engine):
    """Calls an exported function: js("core/format.js", "formatValue", 0.5, "share")."""
    script = "async (module, name, ...args) => (await load(module))[name](...args)"
    return lambda module, name, *arguments: engine.evaluate(script, module, name, *arguments)


@pytest.fixture(scope="session")
def read_all(engine, catalog):
    """The readings of each of many texts."""
    script = "(texts, context) => Array.fromAsync(texts, (text) => readText(text, context))"

    def call(texts, **page):
        results = engine.evaluate(script, texts, {"catalog": catalog, **page})
        json.dumps(results, allow_nan=False)  # No text may give NaN or Infinity.
        return results

    return call


@pytest.fixture(scope="session")
def read(read_all):
    """The one reading of a text."""

    def call(text, **page):
        [[reading]] = read_all([text], **page)
        return reading

    return call


@pytest.fixture(scope="session")
def analyse(engine):
    """Measures {path: bytes or rows}, or a list of such pairs. The files are read in that order."""

    def run(files, rows=(), filter=None, engine=engine, prices=FROZEN_PRICES):
        return engine.evaluate("analyse", encoded(files), list(rows), filter or {}, prices)

    return run


@pytest.fixture(scope="session")
def requests(js, catalog):
    """The catalog's rows, as the hosts hand them to the analyser."""
    return js("measure/requests.js", "requestsOf", catalog)


@pytest.fixture(scope="session")
def read_logs(analyse):
    """The reading of some logs, each a list of rows. It must not depend on their order."""

    def run(*logs):
        files = [(f"logs/{number}.jsonl", as_bytes(log)) for number, log in enumerate(logs)]
        reading = analyse(files)["reading"]
        if len(logs) > 1:
            assert analyse(files[::-1])["reading"] == reading
        return reading

    return run


@pytest.fixture(scope="session")
def has_zstd(engine):
    return engine.evaluate(
        "() => { try { return !!new DecompressionStream('zstd') } catch { return false } }"
    )
