"""Citations to copy, and links that lead back to the repository."""

from urllib.parse import quote, urlencode

from refdist.library.rows import Row, Source

TEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    # BibTeX counts braces even after a backslash.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
)


def plain_citation(source: Source) -> str:
    publication = source.publication
    authors = ", ".join(publication.authors)
    year = f"({publication.published[:4]})" if publication.published else ""
    parts = dict.fromkeys(filter(None, (f"{authors} {year}".strip(), publication.title, source.citation)))
    return " ".join([*(f"{part.removesuffix('.')}." for part in parts), source.link or ""]).strip()


def bibtex(source: Source) -> str:
    publication = source.publication
    fields = {
        "author": " and ".join(map(_author, publication.authors)),
        "title": f"{{{(publication.title or source.citation).translate(TEX_ESCAPES)}}}",
        "year": (publication.published or "")[:4],
        "note": source.citation.translate(TEX_ESCAPES),
        "url": (source.link or "").replace("{", "%7B").replace("}", "%7D"),
    }
    lines = [f"  {name} = {{{value}}}," for name, value in fields.items() if value]
    return "\n".join([f"@misc{{{source.slug},", *lines, "}"])


def _author(name: str) -> str:
    """An organisation goes in braces, or BibTeX would split it into given and family names."""
    escaped = name.translate(TEX_ESCAPES)
    words = len(name.split())
    is_person = (
        words > 1 and " and " not in name and ("," not in name or (name.count(",") == 1 and words <= 3))
    )
    return escaped if is_person else f"{{{escaped}}}"


def report_link(row: Row, repo_url: str) -> str:
    title = f"Mismatch: {row.metric.title}, {row.source.citation}"
    body = (
        f"Figure: {row.id}\n"
        f"The site says: {row.shown} across {row.reference.population} ({row.source.citation})\n"
        "The publication says:\nWhere I read it:\n"
    )
    # GitHub reads the first two, GitLab the last two.
    names = ("issue[title]", "issue[description]") if "gitlab" in repo_url else ("title", "body")
    query = urlencode(dict(zip(names, (title, body), strict=True)), quote_via=quote)
    return f"{repo_url.rstrip('/')}/issues/new?{query}"
