"""What every template can use."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from refdist.base.clock import month_of
from refdist.library import Library, age, provenance
from refdist.library.numerals import counted, format_value
from refdist.library.slugs import metric_page, metric_slug
from refdist.render import citations, downloads, plots
from refdist.render.agents import described_agents
from refdist.render.axis import axis_for
from refdist.render.escaping import for_markdown, without_secrets
from refdist.render.listing import listing_of
from refdist.render.web import Web


@dataclass(frozen=True, kw_only=True)
class Site:
    templates: Path
    now: datetime
    applicability_months: int = 12
    url: str | None = None
    repo_url: str | None = None
    docs: Path | None = None
    """The folder of written pages."""
    nav: Sequence[object] = ()
    """As it is written in mkdocs.yml."""


def environment_for(library: Library, site: Site, web: Web) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(site.templates),
        autoescape=lambda name: str(name).endswith((".html", ".svg")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    cited = citations.Citations(library)
    environment.globals.update(
        agents=described_agents(),
        library=library,
        listing_of=listing_of,
        read_in=provenance.READ_IN,
        site=site,
        web_folder=web.folder,
        build_month=age.spell_month(month_of(site.now)),
        spell_period=age.spell_period,
    )
    environment.filters.update(
        applicability_note=partial(age.applicability_note, threshold=site.applicability_months),
        axis_for=axis_for,
        bibtex=cited.bibtex,
        by_publication=plots.by_publication,
        counted=counted,
        figure_citation=cited.figure,
        how_read=provenance.described,
        in_unit=format_value,
        labelled_ranks=plots.labelled_ranks,
        markdown=for_markdown,
        metric_page=metric_page,
        metric_slug=metric_slug,
        months_since=partial(age.months_since, now=site.now),
        plain_citation=cited.plain,
        plot_files=partial(downloads.plot_files, library=library),
        report_link=citations.report_link,
        without_secrets=without_secrets,
        spell_age=age.spell_age,
        spell_month=age.spell_month,
        what_was_opened=provenance.what_was_opened,
        wrapped=downloads.wrapped,
    )
    return environment
