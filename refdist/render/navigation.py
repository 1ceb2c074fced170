"""The site's navigation, in the form of `nav` in mkdocs.yml."""

from collections.abc import Sequence

from refdist.library import Library
from refdist.library.slugs import metric_page
from refdist.render.escaping import for_theme

METRIC_INDEX = "metrics/index.md"
# The navigation is printed on every page, so listing many metrics makes the site grow quadratically.
MAX_METRICS_IN_NAVIGATION = 60


def navigation(written: Sequence[object], library: Library) -> list[object]:
    """The section that holds the index of metrics gains their pages."""

    def completed(pages: object) -> object:
        if isinstance(pages, list) and METRIC_INDEX in pages:
            return [*pages, *metric_navigation(library)]
        return pages

    return [
        {title: completed(pages) for title, pages in entry.items()} if isinstance(entry, dict) else entry
        for entry in written
    ]


def metric_navigation(library: Library) -> list[dict[str, list[dict[str, str]]]]:
    """The metrics' pages, by group."""
    if len(library.metrics) > MAX_METRICS_IN_NAVIGATION:
        return []
    return [
        {for_theme(group): [{for_theme(each.title): f"{metric_page(each.id)}index.md"} for each in metrics]}
        for group, metrics in library.groups().items()
    ]
