"""What each generated page is found by. A snippet has no room for flags and an age, so it has no figure."""

import html
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from textwrap import shorten
from typing import Any

from refdist.base.privacy import KEPT
from refdist.library import Library
from refdist.library.rows import Row
from refdist.library.slugs import metric_page
from refdist.render.agents import described_agents

FIXED_PAGES = {
    "": "Published figures about coding-agent traffic, and a place to compare your own with them.",
    "compare/": "Drop your logs, paste a report or type a figure, and see it beside the published ones.",
    "metrics/": "Every metric, by group.",
    "publications/": "The papers, reports and data sets that the figures come from.",
    "references/": "Every published figure, to filter and to download as CSV, Markdown or BibTeX.",
    "sets/": "The reference sets that this site was built from, and the origin of each.",
    "privacy/": "Your logs and figures never leave your browser. What is opened, what is stored, "
    f"and how to delete it: {', '.join(each.name for each in KEPT)}.",
}
# Low, so that a page whose title matches comes before the rows of other pages.
ROW_WEIGHT = 0.05
MAX_POPULATION = 200


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    snippet: str


@dataclass(frozen=True)
class SearchText:
    """Plain text. `other_names` weigh nearly as much as the title, and `weight` scales the page's rank."""

    snippet: str
    other_names: tuple[str, ...] = ()
    weight: float = 1
    sections: tuple[Section, ...] = ()


def search_texts(library: Library) -> dict[str, SearchText]:
    """By the page's address."""
    publishers: dict[str, list[str]] = defaultdict(list)
    for row in library.rows:
        publishers[row.metric.id].append(row.source.name)

    agent_names = {agent.id: agent.name for agent in described_agents()}
    texts = {address: SearchText(snippet) for address, snippet in FIXED_PAGES.items()}
    for metric in library.metrics.values():
        snippet = _sentences(
            metric.definition, _listed("Figures from", publishers[metric.id]), f"Metric id: {metric.id}"
        )
        # Of metrics that match alike, one with more publications or a shorter title comes first.
        weight = 1 + min(len(set(publishers[metric.id])), 10) / 150 - min(len(metric.title.split()), 10) / 200
        sections = tuple(_section(row, agent_names) for row in library.rows_for(metric.id))
        texts[metric_page(metric.id)] = SearchText(snippet, metric.aliases, weight, sections)
    for source in library.sources:
        snippet = _sentences(
            source.publication.title, source.citation, _listed("By", source.publication.authors)
        )
        texts[f"publications/{source.slug}/"] = SearchText(snippet)
    return texts


def _section(row: Row, agent_names: Mapping[str, str]) -> Section:
    """Leads to the row, from the name of an agent or any word of its population."""
    agents = ", ".join(agent_names.get(agent, agent) for agent in row.agents)
    population = shorten(row.reference.population, MAX_POPULATION, placeholder="…")
    if row.size and row.size not in population:
        population += f", in prompts of {row.size}"
    return Section(row.anchor, agents or row.source.name, f"Across {population} ({row.source.name}).")


def with_search_texts(
    entries: Iterable[dict[str, Any]], texts: Mapping[str, SearchText]
) -> list[dict[str, Any]]:
    """The entries of a built search index, with our own text and sections for each generated page.

    Marking up the pages would not do: Material's indexer ends an exclusion at the first closing
    tag of the same name, and lets controls and bare figures through.
    """
    kept = []
    for entry in entries:
        address, _, section = entry["location"].partition("#")
        if address not in texts:
            kept.append(entry)
        elif not section:
            kept.append(_rewritten(entry, texts[address]))
            for each in texts[address].sections:
                linked = {"location": f"{address}#{each.anchor}", "title": html.escape(each.title)}
                kept.append(_rewritten(linked, SearchText(each.snippet, weight=ROW_WEIGHT)))
    return kept


def _rewritten(entry: dict[str, Any], text: SearchText) -> dict[str, Any]:
    # The theme shows each as HTML, and matches words without decoding entities.
    escape = partial(html.escape, quote=False)
    return entry | {
        "title": escape(html.unescape(entry["title"])),
        "text": f"<p>{escape(text.snippet)}</p>",
        "boost": entry.get("boost", 1) * text.weight,
        **({"tags": list(map(escape, text.other_names))} if text.other_names else {}),
    }


def _listed(label: str, names: Iterable[str]) -> str:
    listed = "; ".join(dict.fromkeys(names))
    return listed and f"{label} {listed}"


def _sentences(*parts: str | None) -> str:
    return " ".join(f"{part.removesuffix('.')}." for part in parts if part)
