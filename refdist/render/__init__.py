"""Turns a library into {path: content}. Nothing here knows MkDocs, the disk's state or the time."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from refdist.base.clock import month_of
from refdist.base.privacy import KEPT
from refdist.library import Library, age
from refdist.library.numerals import counted, format_value
from refdist.library.rows import Row, Source
from refdist.library.slugs import metric_page, metric_slug
from refdist.render import citations, plots
from refdist.render.agents import described_agents
from refdist.render.catalog import CATALOG_NAME, catalog
from refdist.render.escaping import for_markdown, for_theme, without_secrets
from refdist.render.exports import open_data
from refdist.render.web import Web, web_assets

# The navigation is printed on every page, so listing many metrics makes the site grow quadratically.
MAX_METRICS_IN_NAVIGATION = 60


@dataclass(frozen=True, kw_only=True)
class Site:
    templates: Path
    now: datetime
    applicability_months: int = 12
    url: str | None = None
    repo_url: str | None = None


@dataclass(frozen=True)
class Page:
    address: str
    template: str
    title: str
    context: dict[str, object]
    description: str | None = None
    hide: tuple[str, ...] = ("toc",)
    search_boost: float = 1


@dataclass(frozen=True)
class Rendered:
    files: dict[str, str]
    """By path. Each page also needs the styles and the script that `web` names."""
    web: Web


def render(library: Library, site: Site) -> Rendered:
    web = web_assets(
        {
            CATALOG_NAME: json.dumps(
                catalog(library, site.applicability_months), ensure_ascii=False, separators=(",", ":")
            )
        }
    )
    environment = _environment(library, site, web)
    files = {
        **{f"{page.address}index.md": _markdown(page, environment) for page in _pages(library)},
        **open_data(library, site.now, site.url),
        **web.files,
        "llms.txt": environment.get_template("llms.txt").render(),
    }
    return Rendered(files, web)


def metric_navigation(library: Library) -> list[dict[str, list[dict[str, str]]]]:
    """Groups of metric pages, in the form of MkDocs' `nav`."""
    if len(library.metrics) > MAX_METRICS_IN_NAVIGATION:
        return []
    return [
        {for_theme(group): [{for_theme(each.title): f"{metric_page(each.id)}index.md"} for each in metrics]}
        for group, metrics in library.groups().items()
    ]


def _pages(library: Library) -> Iterator[Page]:
    cited: dict[Source, list[Row]] = {source: [] for source in library.sources}
    for row in library.rows:
        cited[row.source].append(row)

    yield Page("compare/", "compare.html", "Compare", {}, hide=("toc", "navigation"))
    yield Page("metrics/", "metrics.html", "All metrics", {})
    yield Page("publications/", "publications.html", "Publications", {"cited": cited})
    yield Page("references/", "references.html", "All references", {})
    yield Page("sets/", "sets.html", "Sets in this build", {})
    yield Page("privacy/", "privacy.html", "Privacy", {"kept": KEPT})
    for metric in library.metrics.values():
        groups = plots.by_publication(library.rows_for(metric.id))
        rows = [row for group in groups for row in group.rows]
        context: dict[str, object] = {
            "metric": metric,
            "groups": groups,
            "rows": rows,
            "axis": plots.value_axis(rows, metric),
            "pause_axis": plots.pause_axis(rows),
            "stacks": plots.stacks_for(metric, library),
        }
        yield Page(
            metric_page(metric.id), "metric.html", metric.title, context, metric.definition, search_boost=3
        )
    for source, own in cited.items():
        mappings = [
            held for held in library.merged.mappings.values() if library.source(held.entry.citation) is source
        ]
        context = {"source": source, "rows": own, "mappings": mappings}
        address, title = f"publications/{source.slug}/", source.publication.title
        yield Page(
            address, "publication.html", source.name, context, title, ("toc", "navigation"), search_boost=3
        )


def _markdown(page: Page, environment: Environment) -> str:
    """Front matter and one block of raw HTML, inside which Markdown interprets nothing."""
    meta = {"title": for_theme(page.title), "hide": page.hide, "search": {"boost": page.search_boost}}
    if page.description:
        meta["description"] = for_theme(page.description)
    root = "../" * page.address.count("/")
    body = environment.get_template(page.template).render(page.context, root=root, title=page.title)
    return f"---\n{json.dumps(meta)}\n---\n\n{body}\n"


def _environment(library: Library, site: Site, web: Web) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(site.templates),
        autoescape=lambda name: str(name).endswith(".html"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        agents=described_agents(),
        library=library,
        site=site,
        web_folder=web.folder,
        build_month=age.spell_month(month_of(site.now)),
        spell_period=age.spell_period,
    )
    environment.filters.update(
        applicability_note=partial(age.applicability_note, threshold=site.applicability_months),
        bibtex=citations.bibtex,
        counted=counted,
        in_unit=format_value,
        labelled_ranks=plots.labelled_ranks,
        markdown=for_markdown,
        metric_page=metric_page,
        metric_slug=metric_slug,
        months_since=partial(age.months_since, now=site.now),
        plain_citation=citations.plain_citation,
        report_link=citations.report_link,
        without_secrets=without_secrets,
        spell_age=age.spell_age,
        spell_month=age.spell_month,
    )
    return environment
