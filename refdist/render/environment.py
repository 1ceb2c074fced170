"""What every template can use."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from refdist.base.clock import month_of
from refdist.library import Library, age
from refdist.library.numerals import counted, format_value
from refdist.library.slugs import metric_page, metric_slug
from refdist.render import citations, plots
from refdist.render.agents import described_agents
from refdist.render.escaping import for_markdown, without_secrets
from refdist.render.web import Web


@dataclass(frozen=True, kw_only=True)
class Site:
    templates: Path
    now: datetime
    applicability_months: int = 12
    url: str | None = None
    repo_url: str | None = None


def environment_for(library: Library, site: Site, web: Web) -> Environment:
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
