"""The generated pages, and what each template is given."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from jinja2 import Environment

from refdist.base.privacy import KEPT
from refdist.format.models import Metric
from refdist.library import Library
from refdist.library.ranges import ranges
from refdist.library.rows import Row, Source
from refdist.library.slugs import metric_page
from refdist.render import plots
from refdist.render.escaping import for_theme
from refdist.render.home import home_context


@dataclass(frozen=True)
class Page:
    address: str
    template: str
    title: str
    context: dict[str, object]
    description: str | None = None
    hide: tuple[str, ...] = ("toc",)
    search_boost: float = 1


def pages_of(library: Library) -> Iterator[Page]:
    cited: dict[Source, list[Row]] = {source: [] for source in library.sources}
    for row in library.rows:
        cited[row.source].append(row)

    home = home_context(library)
    yield Page("", "home.html", "Published figures about coding agents", home, hide=("toc", "navigation"))
    yield Page("compare/", "compare.html", "Compare", {}, hide=("toc", "navigation"))
    found = {metric: ranges(library.rows_for(metric)) for metric in library.metrics}
    headlines = {metric: each[0] for metric, each in found.items() if each}
    yield Page("metrics/", "metrics.html", "All metrics", {"headlines": headlines})
    yield Page("publications/", "publications.html", "Publications", {"cited": cited})
    yield Page("references/", "references.html", "All references", {})
    yield Page("sets/", "sets.html", "Sets in this build", {})
    yield Page("privacy/", "privacy.html", "Privacy", {"kept": KEPT})
    relatives = _relatives(library)
    for metric in library.metrics.values():
        every = library.rows_for(metric.id)
        groups = plots.by_publication([row for row in every if not row.superseded])
        rows = [row for group in groups for row in group.rows]
        context: dict[str, object] = {
            "metric": metric,
            "relatives": relatives[metric.id].values(),
            "groups": groups,
            "rows": rows,
            "ranges": found[metric.id],
            "superseded": [row for row in every if row.superseded],
            "axis": plots.value_axis(every, metric),
            "pause_axis": plots.pause_axis(rows),
            "size_charts": list(plots.size_charts(metric, library)),
            "stacks": plots.stacks_for(metric, library),
        }
        yield Page(
            metric_page(metric.id), "metric.html", metric.title, context, metric.definition, search_boost=3
        )
    for source, own in cited.items():
        context = {"source": source, "rows": own, "mappings": library.mappings_of.get(source, [])}
        address, title = f"publications/{source.slug}/", source.publication.title
        yield Page(
            address, "publication.html", source.name, context, title, ("toc", "navigation"), search_boost=3
        )


def _relatives(library: Library) -> dict[str, dict[str, Metric]]:
    """A relation holds both ways. One with a metric that this build lacks is passed over."""
    relatives: dict[str, dict[str, Metric]] = {metric: {} for metric in library.metrics}
    for metric in library.metrics.values():
        for other in metric.related:
            if other in relatives and other != metric.id:
                relatives[metric.id][other] = library.metrics[other]
                relatives[other][metric.id] = metric
    return relatives


def to_markdown(page: Page, environment: Environment) -> str:
    """Front matter and one block of raw HTML, inside which Markdown interprets nothing."""
    meta = {"title": for_theme(page.title), "hide": page.hide, "search": {"boost": page.search_boost}}
    if page.description:
        meta["description"] = for_theme(page.description)
    root = "../" * page.address.count("/")
    body = environment.get_template(page.template).render(page.context, root=root, title=page.title)
    return f"---\n{json.dumps(meta)}\n---\n\n{body}\n"
