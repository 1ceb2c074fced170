"""What the home page shows. It names metrics only, so the figures follow the library."""

from collections.abc import Sequence
from dataclasses import dataclass

from refdist.library import Library
from refdist.library.ranking import ranked
from refdist.library.rows import Row
from refdist.render.feed import additions
from refdist.render.plots import value_axis

MAX_PLOTTED = 6
MAX_RECENT = 4


@dataclass(frozen=True)
class Question:
    text: str
    metric: str
    other_parts: tuple[str, ...] = ()
    """Metrics that complete the answer, where the lead figure's population has them too."""


QUESTIONS = (
    Question("How much of a prompt is cached?", "cachedShare"),
    Question("What does a pause do to the cache?", "cachedShareAfterIdle"),
    Question("What is a prompt made of?", "systemPromptShare", ("toolDefinitionShare", "messagesShare")),
    Question("How many calls does a session take?", "callsPerSession"),
    Question("What does a session cost?", "costPerSession"),
)


def home_context(library: Library) -> dict[str, object]:
    asked = [question for question in QUESTIONS if library.rows_for(question.metric)]
    # The plot gives the first answer its context: what the other publications found.
    plotted = _lead_of_each_publication(library.rows_for(asked[0].metric))[:MAX_PLOTTED] if asked else []
    return {
        "answers": {question.text: _answer(question, library) for question in asked},
        "plotted": plotted,
        "axis": value_axis(plotted, plotted[0].metric) if plotted else None,
        "recent": additions(library)[:MAX_RECENT],
    }


def _answer(question: Question, library: Library) -> list[list[Row]]:
    """The lead figure comes first. Figures in one list share a publication, a population and a month."""
    rows = ranked(library.rows_for(question.metric))
    lead = rows[0]
    parts = (
        next((row for row in library.rows_for(metric) if _labels(row) == _labels(lead)), None)
        for metric in question.other_parts
    )
    answer = [[lead, *filter(None, parts)]]
    # One length of pause says nothing of what a pause does, so the longest stands beside it.
    paused = [row for row in rows if row.pause and row.source is lead.source]
    longest = max(paused, key=lambda row: row.scope.idle_seconds or (), default=lead)
    return answer if longest is lead else [*answer, [longest]]


def _labels(row: Row) -> tuple[object, ...]:
    return row.source, row.reference.population, row.reference.measured_at


def _lead_of_each_publication(rows: Sequence[Row]) -> list[Row]:
    leads: dict[str, Row] = {}
    for row in ranked(rows):
        leads.setdefault(row.source.slug, row)
    return list(leads.values())
