"""What a reader takes away to cite: the bibliography, the parts of a selection, and the plots as files."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from unicodedata import east_asian_width

from jinja2 import Environment

from refdist.format.models import Metric
from refdist.library import Library
from refdist.library.ranges import Range, ranges
from refdist.library.rows import Row
from refdist.library.slugs import metric_slug
from refdist.library.sources import Source
from refdist.render import plots
from refdist.render.citations import Citations, markdown_line
from refdist.render.exports import to_json

MAX_CHARTED_RANGES = 4
MAX_CHARTED_ROWS = 8
SPEAKS_OF_LICENCE = re.compile(r"\bCC[ -]?(BY|0)|licen[cs]|copyright|©", re.IGNORECASE)
NOT_IN_XML = re.compile("[\ufffe\uffff]")


@dataclass(frozen=True)
class PlotFile:
    label: str
    path: str
    template: str
    context: dict[str, object]


def files(library: Library, environment: Environment) -> dict[str, str]:
    citations = Citations(library)
    entries = {source.slug: citations.bibtex(source) for source in library.sources}
    selection = {"markdown": {row.id: markdown_line(row) for row in library.rows}, "bibtex": entries}
    return {
        "data/references.bib": "\n\n".join(entries.values()) + "\n",
        "references/selection.json": to_json(selection),
        **{
            plot.path: environment.get_template(plot.template).render(plot.context, metric=metric)
            for metric in library.metrics.values()
            for plot in plot_files(metric, library)
        },
    }


def plot_files(metric: Metric, library: Library) -> Iterator[PlotFile]:
    stem = f"data/plots/{metric_slug(metric.id)}"
    current = [row for row in library.rows_for(metric.id) if not row.superseded]
    if charted := _charted(ranges(current)):
        drawn = [row for _, rows in charted for row in rows]
        axis = plots.value_axis(drawn, metric)
        context: dict[str, object] = {"charted": charted, "rows": drawn, "axis": axis, "licence": licence}
        yield PlotFile("the range", f"{stem}.svg", "svg/figures.svg", context)
    if pause_axis := plots.pause_axis(current):
        rows = [row for group in plots.by_publication(current) for row in group.rows]
        context = {"rows": rows, "axis": plots.value_axis(rows, metric), "pause_axis": pause_axis}
        yield PlotFile("by pause", f"{stem}.pauses.svg", "svg/pauses.svg", context)
    if charts := list(plots.size_charts(metric, library)):
        yield PlotFile("by size", f"{stem}.sizes.svg", "svg/sizes.svg", {"charts": charts})
    if stacks := plots.stacks_for(metric, library):
        yield PlotFile("the whole prompt", f"{stem}.prompt.svg", "svg/prompt.svg", {"stacks": stacks})


def _charted(found: list[Range]) -> list[tuple[Range, tuple[Row, ...]]]:
    """Each range with the rows to draw: its ends, and the rows between them while there is room."""
    found = found[:MAX_CHARTED_RANGES]
    room = MAX_CHARTED_ROWS - sum(len(each.ends) for each in found)
    charted = []
    for each in found:
        rows = each.rows if len(each.rows) - len(each.ends) <= room else each.ends
        room -= len(rows) - len(each.ends)
        charted.append((each, rows))
    return charted


def licence(source: Source) -> str:
    """The sentences of a publication's note that a chart owes to its licence."""
    sentences = re.split(r"(?<=\.)\s+", source.publication.note or "")
    return textwrap.shorten(" ".join(filter(SPEAKS_OF_LICENCE.search, sentences)), 300)


def wrapped(text: str, columns: int) -> list[str]:
    """SVG has no wrapping of its own. Scripts with wide characters get half as many to a line."""
    is_wide = not text.isascii() and any(east_asian_width(character) in "WF" for character in text)
    return textwrap.wrap(NOT_IN_XML.sub("\ufffd", text), columns // 2 if is_wide else columns)
