"""The checklist for whoever verifies figures: Markdown that reads in a terminal too."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from refdist.base.problems import printable
from refdist.format.consistency import NUMBER_KEYS
from refdist.library import provenance
from refdist.library.rows import Row
from refdist.project.links import link_of

ALREADY_URL_SAFE = "%/:=&?~+!$,;'@()*[]"
NOT_GIVEN = "not given"


def review_json(row: Row) -> dict[str, object]:
    return {"id": row.id, **row.reference.to_json(), "link": link_of(row)}


def checklist(rows: Sequence[Row]) -> str:
    by_publication = sorted(rows, key=lambda row: row.source.slug)
    return "\n".join(line for row in by_publication for line in _item(row))


def _item(row: Row) -> Iterator[str]:
    reference, link = row.reference, link_of(row)
    fields = reference.to_json()
    # Unrounded, since the digits are what is being checked.
    numbers = ", ".join(f"{key} {fields[key]:.15g}" for key in (*NUMBER_KEYS, "n") if key in fields)
    facts = {
        "Value": f"{numbers} ({reference.unit}, {reference.statistic or 'statistic not stated'})",
        "Population": f"{_literal(reference.population)}, measured {row.measured}",
        "Reads": _literal(reference.as_printed) or NOT_GIVEN,
        "Arithmetic": _literal(reference.derivation),
        "Place": _literal(reference.locator) or NOT_GIVEN,
        "Link": f"<{quote(link, safe=ALREADY_URL_SAFE + '#')}>" if link else NOT_GIVEN,
        "Opened": _literal(provenance.described(reference)),
    }
    yield f"- [ ] {_literal(row.id)}: {row.shown} in {_literal(reference.citation)}"
    yield from (f"  - {label}: {text}" for label, text in facts.items() if text)


def _literal(text: str | None) -> str:
    """A code span: in it, nothing is a link, a mention or markup."""
    if not text:
        return ""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{printable(text)}{padding}{fence}"
