import re
import subprocess
import sys

import pytest
from pydantic import ValidationError

import refdist
from tests.support.commands import ROOT


def test_every_public_name_is_documented():
    manual = (ROOT / "docs/python-api.md").read_text()
    assert [name for name in refdist.__all__ if not re.search(rf"`(refdist\.)?{name}[`(]", manual)] == []


def test_every_documented_name_is_public():
    rows = re.findall(r"^\| (`.+?`) \|", (ROOT / "docs/python-api.md").read_text(), re.MULTILINE)
    documented = {name for cell in rows for name in re.findall(r"`(\w+)[`(]", cell)}
    assert documented | {"__version__"} == {name for name in refdist.__all__ if hasattr(refdist, name)}


def test_the_documented_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec((ROOT / "docs/python-api.md").read_text().split("```python")[1].split("```")[0], {})
    printed = capsys.readouterr().out
    first = refdist.load_library().figures_for("cachedShare")[0]
    assert printed.startswith(f"{first.shown} {first.reference.population} {first.reference.citation}\n")
    assert "\nreferences " in printed


def test_the_documented_document_loads():
    sample = (ROOT / "docs/adding-a-reference.md").read_text().split("```json")[1].split("```")[0]
    loaded = refdist.load_document(sample)
    with pytest.raises(ValidationError, match="frozen"):
        loaded.references[0].value = 1


def test_rendering_and_the_command_line_need_no_mkdocs(tmp_path):
    script = f"""
import pathlib, sys
sys.modules["mkdocs"] = sys.modules["material"] = None
import refdist, refdist.cli, refdist.base.clock
from refdist.render import Site, render
site = Site(templates=pathlib.Path({str(ROOT / "templates")!r}), now=refdist.base.clock.current_time())
print(*render(refdist.load_library(), site).files)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert "metrics/cached-share/index.md" in printed.split()


def test_compare_can_start_deno_before_anything_slow_is_imported():
    script = "import sys, refdist.cli, refdist.engine.running; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"pydantic", "jinja2", "yaml"}.isdisjoint(loaded)
