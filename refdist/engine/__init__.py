"""Runs the page's own modules outside a browser, so that the verdict exists once."""

import warnings
from datetime import date, datetime
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from refdist.base.clock import current_time

if TYPE_CHECKING:
    from refdist.format.comparison import Comparison


def compare(
    *paths: str | PathLike[str],
    text: str | None = None,
    agent: str | None = None,
    model: str | None = None,
    month: str | None = None,
    first: str | date | None = None,
    last: str | date | None = None,
    previous: bool = False,
    beside: str | None = None,
    folder: str | PathLike[str] = ".",
    now: datetime | None = None,
) -> "Comparison":
    """What `refdist compare --json` prints. Anything that could not be read becomes a warning."""
    # Late, so that `import refdist` stays light.
    from refdist.engine import agent_folders, choices, running, sources
    from refdist.format.comparison import Comparison

    now = now or current_time()
    narrowed = choices.filter_of(
        agent=agent, model=model, month=month, first=first, last=last, previous=previous, now=now
    )
    given: list[sources.Source] = [*map(choices.path_of, paths), *([] if text is None else [text])]
    answer = running.ask(
        given or [*agent_folders.logs_in(agent_folders.usual_folders(narrowed.get("agent")))],
        narrowed,
        folder=Path(folder),
        now=now,
        beside=beside,
    )
    for problem in answer.problems:
        warnings.warn(problem, stacklevel=2)
    return Comparison.model_validate(answer.document)
