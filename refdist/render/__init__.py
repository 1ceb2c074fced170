"""Turns a library into {path: content}. Nothing here knows MkDocs, the disk's state or the time."""

import json
from dataclasses import dataclass

from refdist.library import Library
from refdist.render import downloads
from refdist.render.catalog import CATALOG_NAME, catalog
from refdist.render.environment import Site, environment_for
from refdist.render.exports import open_data
from refdist.render.feed import feed
from refdist.render.pages import metric_navigation, pages_of, to_markdown
from refdist.render.prices import PRICES_NAME, price_list
from refdist.render.web import Web, web_assets

__all__ = ["Rendered", "Site", "metric_navigation", "render"]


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
    return Rendered(files, web)
