"""What each release promised still holds. tests/fixtures/release-0.1/README.md has the rules."""

import inspect
import json
import re
import shutil
from datetime import datetime
from operator import attrgetter

import pytest

import refdist
from refdist.project import Project
from tests.support.release import RELEASES, columns, fields, lost, missing

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=str)


@pytest.fixture
def project(release, tmp_path):
    """The folder that `cli` runs in, with the release's store, documents and saved comparisons."""
    shutil.copytree(release.folder / "project", tmp_path, dirs_exist_ok=True)
    for name in ("every-field.json", "every-field-revised.json"):
        shutil.copy(release.folder / name, tmp_path)
    shutil.copy(release.folder / "logs/comparison.json", tmp_path)
    (tmp_path / "broken.json").write_text("{}")
    return tmp_path


def figures(library):
    return {
        each.id: {"population": each.reference.population, "value": each.value} for each in library.figures
    }


def test_every_figure_keeps_its_id_population_and_value(release, built_in_library):
    assert lost(release.pinned("figures.json"), figures(built_in_library)) == []


def test_every_address_is_built(release, built_in_site):
    assert [path for path in release.pinned("addresses.json") if not (built_in_site / path).is_file()] == []


def test_every_figure_keeps_its_anchor(release, built_in_site):
    anchors = set()
    for page in built_in_site.glob("metrics/*/index.html"):
        metric = re.sub("-(.)", lambda dash: dash[1].upper(), page.parent.name)
        anchors |= {f"{metric}/{anchor}" for anchor in re.findall(r'\sid="([^"]+)"', page.read_text("utf-8"))}
    assert missing(release.pinned("figures.json"), anchors) == []


def test_the_csv_files_keep_their_columns(release, built_in_site):
    for path in release.pinned("addresses.json"):
        if path.endswith(".csv"):
            found = columns((built_in_site / path).read_text("utf-8"))
            assert missing(release.pinned("columns.json")["data"], found) == [], path


def test_the_manifest_keeps_its_fields(release, built_in_site):
    manifest = json.loads((built_in_site / "data/manifest.json").read_bytes())
    assert missing(release.pinned("manifest-fields.json"), fields(manifest)) == []


@pytest.mark.parametrize("name", ["every-field.json", "references.json"])
def test_a_document_opens_whole(release, name):
    assert lost(release.pinned(name), refdist.load_file(release.folder / name).to_json()) == []


def test_the_releases_own_references_can_be_stored(release, cli):
    result = cli("update", release.folder / "references.json", "--name", "upstream")
    assert result.exit_code == 0, result.output


def test_a_store_opens_whole(release, project):
    entries = release.pinned("project/.refdist/manifest.json")["sets"]
    # A store may be newer than the tests' clock, and would then count as undated.
    library = refdist.load_library(project, now=datetime.fromisoformat(entries[-1]["fetchedAt"]))
    for entry in entries:
        [stored] = [each for each in library.sets if each.name == entry["name"]]
        assert stored.origin == "fetched"
        assert (stored.location, stored.sha256) == (entry["origin"], entry["sha256"])
        assert lost(release.pinned(entry["origin"]), stored.document.to_json()) == []
    assert lost(release.pinned("every-field-figures.json"), figures(library)) == []


def test_a_store_can_still_be_changed(release, project, cli):
    assert json.loads(cli("update", "every-field-revised.json", "--name", "team", "--json").stdout)[
        "replacesSet"
    ]
    assert cli("remove", "team").exit_code == 0
    assert "madeUpShare" not in refdist.load_library(project).metrics


def test_a_checkouts_settings_still_apply(release, tmp_path):
    for name in ("checkout/mkdocs.yml", "every-field.json"):
        shutil.copy(release.folder / name, tmp_path)
    assert lost(release.pinned("every-field-figures.json"), figures(refdist.load_library(tmp_path))) == []
    assert Project.find(tmp_path).settings.applicability_months == 3


def test_python_keeps_its_names(release):
    assert (
        missing(
            release.pinned("python.json")["names"],
            [name for name in refdist.__all__ if hasattr(refdist, name)],
        )
        == []
    )
    assert issubclass(refdist.Refused, refdist.RefdistError)


def test_python_classes_keep_their_attributes(release, project):
    library = refdist.load_library(project)
    document = refdist.load_file(project / "every-field.json")
    reference = document.references[0]
    with pytest.raises(refdist.Refused) as refusal:
        refdist.load_file(project / "broken.json")
    comparison = refdist.Comparison.model_validate(release.pinned("logs/comparison.json"))
    instances = [
        *(library, library.figures[0], library.sets[0], refusal.value, refusal.value.problems[0]),
        *(document, document.metrics[0], document.publications[0], document.mappings[0]),
        *(reference, reference.breakdown[0], reference.scope, comparison),
    ]
    for name, attributes in release.pinned("python.json")["attributes"].items():
        instance = next(each for each in instances if isinstance(each, getattr(refdist, name)))
        assert [each for each in attributes if not hasattr(instance, each)] == [], name
    pair = comparison.comparisons[0]
    assert [
        each for each in release.pinned("python.json").get("pairAttributes", []) if not hasattr(pair, each)
    ] == []


def test_python_functions_take_the_same_calls(release):
    for function, promised in release.pinned("python.json")["parameters"].items():
        signature = inspect.signature(attrgetter(function)(refdist))
        positional = [name for name, each in promised.items() if each["position"] is not None]
        signature.bind(**dict.fromkeys(promised))
        signature.bind(**{name: None for name, each in promised.items() if each["required"]})
        assert signature.bind(*positional).arguments == {name: name for name in positional}, function


def test_commands_keep_their_flags(release, cli):
    for command, flags in release.pinned("flags.json").items():
        result = cli(*command.split()[1:], "--help")
        assert result.exit_code == 0, result.output
        listed = re.findall(r"^  (-\S+(?: -\S+)*)", result.stdout.partition("Options:")[2], re.MULTILINE)
        assert missing(flags, " ".join(listed).replace(",", "").split()) == [], command


@pytest.mark.parametrize("builds", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_commands_keep_their_json_fields(release, project, cli, builds):
    for command, promised in release.pinned("command-fields.json").items():
        if command.startswith("build") == builds:
            assert missing(promised, fields(json.loads(cli(*command.split()).stdout))) == [], command
