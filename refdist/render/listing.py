"""What the table of all references shows, and what it can be filtered by."""

from collections.abc import Sequence
from dataclasses import dataclass

from refdist.library import Library, provenance
from refdist.library.slugs import Slugs, slugify
from refdist.render.agents import Agent


@dataclass(frozen=True)
class Listing:
    groups: dict[str, str]
    """Each group's name in an address, by its title."""
    choices: dict[str, dict[str, str]]
    """For each filter, the label of each value that some row has."""
    remarks: dict[str, int]
    """Each note and each account of reading, numbered, so that the page holds it once."""


def listing_of(library: Library, agents: Sequence[Agent]) -> Listing:
    rows, slugs = library.rows, Slugs()
    groups = {
        title: slugs.claim(slugify(title), title)
        for title, metrics in library.groups().items()
        if any(library.rows_for(metric.id) for metric in metrics)
    }
    names = {agent.id: agent.name for agent in agents}
    choices = {
        "group": {slug: title for title, slug in groups.items()},
        "metric": _by_label({row.metric.id: row.metric.title for row in rows}),
        "publication": _by_label({row.source.slug: row.source.name for row in rows}),
        "agent": _by_label({agent: names.get(agent, agent) for row in rows for agent in row.agents}),
    }
    remarks = dict.fromkeys(
        text for row in rows for text in (row.reference.note, provenance.described(row.reference)) if text
    )
    return Listing(groups, choices, {text: number for number, text in enumerate(remarks)})


def _by_label(labels: dict[str, str]) -> dict[str, str]:
    return dict(sorted(labels.items(), key=lambda entry: entry[1].casefold()))
