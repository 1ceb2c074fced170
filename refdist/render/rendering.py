"""Gathers the pages, files, navigation and search text of a site."""

import json
from dataclasses import dataclass

from refdist.library import Library
from refdist.render import downloads
from refdist.render.catalog import CATALOG_NAME, catalog
from refdist.render.environment import Site, environment_for
from refdist.render.exports import open_data
from refdist.render.feed import feed
from refdist.render.navigation import navigation
from refdist.render.pages import pages_of, to_markdown
from refdist.render.prices import PRICES_NAME, price_list
from refdist.render.search import SearchText, search_texts
from refdist.render.web import Web, web_assets
from refdist.render.written import completed_pages, fitting_beside


@dataclass(frozen=True)
class Rendered:
    files: dict[str, str]
    """By path, to be laid over the written pages."""
    web: Web
    """Names the styles and the script that each page needs."""
    nav: list[object]
    search: dict[str, SearchText]
    """By the address of each generated page."""


def render(library: Library, site: Site) -> Rendered:
    web = web_assets(
        {
            CATALOG_NAME: json.dumps(
                catalog(library, site.applicability_months), ensure_ascii=False, separators=(",", ":")
            ),
            PRICES_NAME: price_list(),
        }
    )
    environment = environment_for(library, site, web)
    files = {
        **{f"{page.address}index.md": to_markdown(page, environment) for page in pages_of(library)},
        **open_data(library, site.now, site.url),
        **downloads.files(library, environment),
        **web.files,
        "feed.xml": feed(library, site.url),
        "llms.txt": environment.get_template("llms.txt").render(),
    }
    if site.docs:
        files = fitting_beside(site.docs, files) | completed_pages(site.docs, library)
    search = {
        address: text for address, text in search_texts(library).items() if f"{address}index.md" in files
    }
    return Rendered(files, web, navigation(site.nav, library), search)
