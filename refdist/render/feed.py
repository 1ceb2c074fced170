"""The publications that say when they were added, as a list and as an Atom feed."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from refdist.base.clock import parse_moment, timestamp
from refdist.format.models import citation_key
from refdist.library import Library
from refdist.library.rows import Source
from refdist.render.citations import Citations

# Atom requires a date even of an empty feed, and the build's own would make every build differ.
NEVER = datetime.fromtimestamp(0, UTC)
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Addition:
    source: Source
    moment: datetime


def additions(library: Library) -> list[Addition]:
    """The latest first, and of those added together, the last published."""
    dated = (
        Addition(source, parse_moment(source.publication.added))
        for source in library.sources
        if source.publication.added
    )
    return sorted(
        dated, key=lambda each: (each.moment, each.source.publication.published or ""), reverse=True
    )


def feed(library: Library, site_url: str | None) -> str:
    """Without the site's address, links are relative to the feed's own."""
    base, added = site_url or "./", additions(library)
    root = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _describe(root, base, "refdist: recently added publications", added[0].moment if added else NEVER, base)
    SubElement(root, "link", rel="self", href=f"{base}feed.xml")
    SubElement(SubElement(root, "author"), "name").text = "refdist"
    cited = Citations(library)
    for each in added:
        source, entry = each.source, SubElement(root, "entry")
        page = f"{base}publications/{source.slug}/"
        _describe(entry, citation_key(source.citation), source.name, each.moment, page)
        SubElement(entry, "summary").text = cited.plain(source)
    indent(root)
    text = NOT_IN_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'


def _describe(element: Element, identity: str, title: str, updated: datetime, link: str) -> None:
    SubElement(element, "id").text = uuid5(NAMESPACE_URL, f"refdist:{identity}").urn
    SubElement(element, "title").text = title
    SubElement(element, "updated").text = timestamp(updated)
    SubElement(element, "link", href=link)
