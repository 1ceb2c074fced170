"""Citations to copy, and links that lead back to the repository."""

import re
from unicodedata import normalize
from urllib.parse import quote, urlencode

from pylatexenc.latexencode import UnicodeToLatexEncoder

from refdist.library import Library, provenance
from refdist.library.age import spell_month
from refdist.library.rows import Row, Source
from refdist.render.escaping import for_markdown

TEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    # BibTeX counts braces even after a backslash.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
)
# BibTeX reads bytes. It takes an accented letter for one letter, of its case, only as a command in braces.
TEX_ACCENTS = UnicodeToLatexEncoder(replacement_latex_protection="braces-all", unknown_char_warning=False)
ACCENTED = re.compile("[À-ɏ]+")
NAME_PARTICLES = {
    "al",
    "bin",
    "da",
    "de",
    "del",
    "della",
    "den",
    "der",
    "di",
    "dos",
    "du",
    "la",
    "le",
    "ter",
    "van",
    "von",
    "y",
}
ORGANISATION = re.compile(
    r"[\d&(]|\b(and|team|group|squad|guild|labs?|laboratory|research|engineering|platform|department|university"
    r"|institute|foundation|project|contributors|developers|company|corp|inc|ltd|llc|gmbh)\b",
    re.IGNORECASE,
)
MAX_AUTHORS_NAMED = 10


class Citations:
    """Each publication of a library as a sentence and as BibTeX, and each figure with its publication."""

    def __init__(self, library: Library) -> None:
        sets = {row.source: row.set for row in library.rows}
        sets |= {source: source.described_by.set for source in library.sources if source.described_by}
        self._years_read = {source: (each.document.checked_at or "")[:4] for source, each in sets.items()}
        self._plain = {source: self._sentence(source) for source in library.sources}

    def plain(self, source: Source) -> str:
        return self._plain[source]

    def bibtex(self, source: Source) -> str:
        publication = source.publication
        year, is_year_read = self._year(source)
        notes = (
            self._beyond_title(source),
            is_year_read and "Date of publication not stated; the year is that in which it was read",
        )
        fields = {
            "author": " and ".join(_author(name, source) for name in publication.authors),
            # Styles sort and label an entry without an author by its key.
            "key": "" if publication.authors else _tex_name(source.name),
            "title": f"{{{(publication.title or source.citation).translate(TEX_ESCAPES)}}}",
            "year": year or "n.d.",
            "note": ". ".join(note for note in notes if note).translate(TEX_ESCAPES),
            "url": (source.link or "").replace("{", "%7B").replace("}", "%7D"),
        }
        lines = [f"  {name} = {{{value}}}," for name, value in fields.items() if value]
        return "\n".join([f"@misc{{{source.slug},", *lines, "}"])

    def figure(self, row: Row) -> str:
        parts = (
            f"{row.metric.title}: {_claim(row)}",
            f"Measured {row.measured}",
            *_caveats(row),
            f"Place: {row.reference.locator or 'not stated'}",
            provenance.described(row.reference),
            f"Transcription: {row.transcription}",
        )
        return f"{_sentences(*parts)} Source: {self.plain(row.source)}"

    def _year(self, source: Source) -> tuple[str, bool]:
        """The year, if any is known, and whether it is only the one in which the work was read."""
        if published := source.publication.published:
            return published[:4], False
        year = self._years_read.get(source, "")
        return year, bool(year)

    def _beyond_title(self, source: Source) -> str | None:
        """The citation, unless the authors, the date and the title already say all of it."""
        publication = source.publication
        date = spell_month(publication.published) if publication.published else self._year(source)[0]
        said = " ".join([*publication.authors, "et al", date, publication.title or source.citation])
        return source.citation if _words(source.citation) - _words(said) else None

    def _sentence(self, source: Source) -> str:
        publication = source.publication
        year, is_year_read = self._year(source)
        date = f"(read {year})" if is_year_read else year and f"({year})"
        title = publication.title or source.citation
        names = publication.authors
        authors = ", ".join(names) if len(names) <= MAX_AUTHORS_NAMED else f"{names[0]} et al."
        lead = (f"{authors} {date}".strip(), title) if authors else (f"{title} {date}".strip(),)
        return f"{_sentences(*lead, self._beyond_title(source))} {source.link or ''}".strip()


def markdown_line(row: Row) -> str:
    citation = for_markdown(row.source.citation)
    if link := row.source.link:
        citation = f"[{citation}]({quote(link, safe=':/?#&=%+@,;')})"
    after = _sentences(row.measured, *_caveats(row), provenance.described(row.reference))
    title = for_markdown(row.metric.title)
    return f"- **{title.strip()}**: {for_markdown(_claim(row))} ({citation}). {for_markdown(after)}"


def report_link(row: Row, repo_url: str) -> str:
    citation = row.source.citation
    title = f"Mismatch: {row.metric.title}, {citation}"
    claim = f"{row.shown} across {row.reference.population} ({citation})"
    body = f"Figure: {row.id}\nThe site says: {claim}\nThe publication says:\nWhere I read it:\n"
    # A repository without the form opens a blank issue, which reads `body`.
    github = {"template": "mismatch.yml", "title": title, "figure": row.id, "site": claim, "body": body}
    gitlab = {"issue[title]": title, "issue[description]": body}
    query = urlencode(gitlab if "gitlab" in repo_url else github, quote_via=quote)
    return f"{repo_url.rstrip('/')}/issues/new?{query}"


def _claim(row: Row) -> str:
    replaced = ["replaces the built-in figure"] if row.replaces_built_in else []
    # In someone else's text, "our" would mean the writer.
    flags = ("derived" if flag == "our arithmetic" else flag for flag in row.flags)
    qualifiers = "; ".join([row.kind, *flags, *replaced])
    return f"{row.shown} ({qualifiers}) across {row.reference.population}"


def _caveats(row: Row) -> tuple[str | None, ...]:
    derivation, note = row.reference.derivation, row.reference.note
    whose = "refdist" if row.set.built_in else f"whoever compiled the set {row.set.name}"
    return (
        derivation and f"Arithmetic by {whose}, from published numbers: {derivation}",
        row.counting and f"Counted: {row.counting}",
        note and f"Note: {note}",
    )


def _sentences(*parts: str | None) -> str:
    return " ".join(f"{part.removesuffix('.')}." for part in parts if part)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def _author(name: str, source: Source) -> str:
    """An organisation goes in braces, or BibTeX would split it into given and family names."""
    words = name.split()
    is_person = (
        len(words) > 1
        and name != source.name
        and not ORGANISATION.search(name)
        and not any(word.islower() and word not in NAME_PARTICLES for word in words)
        and ("," not in name or (name.count(",") == 1 and len(words) <= 3))
    )
    return _tex_name(name) if is_person else f"{{{_tex_name(name)}}}"


def _tex_name(name: str) -> str:
    escaped = normalize("NFC", name).translate(TEX_ESCAPES)
    return ACCENTED.sub(lambda letters: TEX_ACCENTS.unicode_to_latex(letters[0]), escaped)
