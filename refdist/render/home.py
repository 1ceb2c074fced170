"""What the home page shows. It names metrics only, so the figures follow the library."""

from dataclasses import dataclass

from refdist.library import Library
from refdist.library.ranges import Range, ranges
from refdist.library.rows import Row
from refdist.render.feed import additions

MAX_RECENT = 4


@dataclass(frozen=True)
class Question:
    text: str
    metric: str
    other_parts: tuple[str, ...] = ()
    """Metrics that complete an answer of one figure, where its population has them too."""


QUESTIONS = (
    Question("How much of a prompt is cached?", "cachedShare"),
    Question("What does a pause do to the cache?", "cachedShareAfterIdle"),
    Question("What is a prompt made of?", "systemPromptShare", ("toolDefinitionShare", "messagesShare")),
    Question("How many calls does a session take?", "callsPerSession"),
    Question("What does a session cost?", "costPerSession"),
)


@dataclass(frozen=True)
class Answer:
    question: str
    found: Range
    other_parts: list[Row]


def home_context(library: Library) -> dict[str, object]:
    answers = [_answer(question, library) for question in QUESTIONS if library.rows_for(question.metric)]
    return {"answers": answers, "recent": additions(library)[:MAX_RECENT]}


def _answer(question: Question, library: Library) -> Answer:
    headline = ranges(library.rows_for(question.metric))[0]
    parts = (
        next((row for row in library.rows_for(metric) if row.labels == headline.rows[0].labels), None)
        for metric in question.other_parts
        if len(headline.rows) == 1
    )
    return Answer(question.text, headline, list(filter(None, parts)))
