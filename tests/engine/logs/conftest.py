import base64

import pytest

from tests.engine.logs.rows import as_bytes

ANALYSE = """async ({files, rows, filter, workers}) => {
  const { analyseLogs } = await import(new URL("host/analysis.js", location.href));
  const picked = files.map(([path, content], lastModified) => {
    const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
    return { path, file: new File([bytes], path.split("/").at(-1), { lastModified }) };
  });
  let logs;
  return new Promise((onAnalysis, reject) => {
    const onFailure = () => reject(new Error("A worker failed."));
    logs = analyseLogs(picked, rows, { onProgress() {}, onAnalysis, onFailure, workers });
    logs.setFilter(filter);
  }).finally(() => logs.stop());
}"""


@pytest.fixture(scope="session")
def analyse(module_page):
    """Runs the real workers over {path: bytes or rows}, or over a list of such pairs."""

    def run(files, rows=(), filter=None, workers=1, page=module_page):
        pairs = files.items() if isinstance(files, dict) else files
        encoded = [[path, base64.b64encode(as_bytes(content)).decode()] for path, content in pairs]
        request = {"files": encoded, "rows": list(rows), "filter": filter or {}, "workers": workers}
        return page.evaluate(ANALYSE, request)

    return run


@pytest.fixture(scope="session")
def read_logs(analyse):
    """The reading of some logs, each a list of rows. It must not depend on their order."""

    def run(*logs):
        files = [(f"logs/{number}.jsonl", log) for number, log in enumerate(logs)]
        reading = analyse(files)["reading"]
        if len(logs) > 1:
            # Files are read largest first, so it takes other sizes to read them in another order.
            padded = [(path, as_bytes(log) + b" " * 20_000 * at) for at, (path, log) in enumerate(files)]
            assert analyse(padded)["reading"] == reading
            padded = [
                (path, as_bytes(log) + b" " * 20_000 * at) for at, (path, log) in enumerate(files[::-1])
            ]
            assert analyse(padded)["reading"] == reading
        return reading

    return run


@pytest.fixture(scope="session")
def has_zstd(module_page):
    return module_page.evaluate(
        "() => { try { return !!new DecompressionStream('zstd') } catch { return false } }"
    )
