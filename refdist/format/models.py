"""The reference document, refdist.reference.v1. The published JSON Schema is generated from it."""

import json
import re
from typing import Annotated, Any, Final, Literal
from urllib.parse import quote, urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel
from pydantic_core import PydanticCustomError

from refdist.base.clock import parse_moment

SCHEMA: Final = "refdist.reference.v1"
SECTIONS = ("references", "metrics", "publications", "mappings")
MONTH_PATTERN = r"^[12][0-9]{3}-(0[1-9]|1[0-2])$"
METRIC_ID_PATTERN = r"^[a-z][A-Za-z0-9]{0,63}$"
AGENT_ID_PATTERN = r"^[a-z0-9]+(-[a-z0-9]+)*$"
BREAKDOWN_ID_PATTERN = r"^[a-z0-9]([a-z0-9-]{0,78}[a-z0-9])?$"
# Above 0 and below 100, in one spelling, so that no rank can stand twice.
RANK_PATTERN = r"^(0\.[0-9]{0,3}[1-9]|[1-9][0-9]?(\.[0-9]{0,3}[1-9])?)$"
REPOSITORY_PATTERN = r"^[A-Za-z0-9-]{1,39}/\.?[A-Za-z0-9_-][A-Za-z0-9._-]{0,99}$"
COMMIT_PATTERN = r"^([0-9a-f]{40}|[0-9a-f]{64})$"
SHA256_PATTERN = r"^[0-9a-f]{64}$"
POINTER_PATTERN = r"^/"
# Beyond this, a browser no longer holds every whole number.
MAX_AMOUNT = 1e15
# The keys of a scope that hold [from, to], and what each is called.
RANGES = {"idleSeconds": "pause", "promptTokens": "size of prompt"}
# What logs divide a prompt into. No token is in two of them.
PROMPT_PARTS = (
    *("system", "developer", "definitions", "injected", "prompt", "result", "reply", "summary", "opening"),
    *("earlier prompt", "earlier reply", "earlier result"),
)


def is_https(text: str) -> bool:
    try:
        parts = urlsplit(text)
    except ValueError:
        return False
    plain = not re.search(r"[\s\\]", text) and "@" not in parts.netloc
    return parts.scheme == "https" and bool(parts.hostname) and plain


def _require_https(text: str) -> str:
    if not is_https(text):
        raise PydanticCustomError("link", "not an https link")
    return text


def _require_words(text: str) -> str:
    if not re.search(r"[^\s\u00ad\u200b-\u200f\u2060\u2800\u3164\ufeff]", text):
        raise PydanticCustomError("blank", "blank")
    return text


def _require_moment(text: str) -> str:
    try:
        parse_moment(text)
    except (ValueError, OverflowError):
        raise PydanticCustomError("moment", "not a date") from None
    return text


def _require_inner_path(text: str) -> str:
    if {"", ".", ".."} & set(text.split("/")):
        raise PydanticCustomError("path", "not a path within a repository")
    return text


Unit = Literal["share", "ratio", "tokens", "count", "seconds", "usd"]
Statistic = Literal["pooled", "mean", "median"]
ReadFrom = Literal["publisher", "copy", "notes"]
Text = Annotated[str, AfterValidator(_require_words), Field(json_schema_extra={"pattern": r"\S"})]
Link = Annotated[str, AfterValidator(_require_https), Field(json_schema_extra={"pattern": "^https://"})]
Moment = Annotated[str, AfterValidator(_require_moment), Field(description="An ISO 8601 date or timestamp.")]
Month = Annotated[str, Field(pattern=MONTH_PATTERN)]
MetricId = Annotated[str, Field(pattern=METRIC_ID_PATTERN)]
AgentId = Annotated[str, Field(pattern=AGENT_ID_PATTERN, max_length=64)]
Amount = Annotated[float, Field(ge=0, le=MAX_AMOUNT)]
Rank = Annotated[str, Field(pattern=RANK_PATTERN)]
Count = Annotated[int, Field(ge=0, le=int(MAX_AMOUNT))]


def citation_key(citation: str) -> str:
    """What is left of a citation once letter case and spacing are set aside."""
    return "".join(citation.split()).casefold()


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        strict=True,
        extra="forbid",
        allow_inf_nan=False,
        alias_generator=to_camel,
        defer_build=True,
    )

    def to_json(self) -> dict[str, Any]:
        """The entry as a document would hold it."""
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)


class Scope(Model):
    """What a figure covers, and how it was counted."""

    agent: Annotated[str, Field(pattern=AGENT_ID_PATTERN)] | None = None
    idle_seconds: tuple[Amount, Amount] | None = None
    subagent_sessions: bool | None = None
    skip_opening_call: bool | None = None
    min_turns: Count | None = None
    short_cache_writes: bool | None = None
    prompt_tokens: tuple[Count, Count] | None = None


class Found(Model):
    """Characters, and where they stand in a file."""

    found: Annotated[str, Field(max_length=40)] | None = None
    line: Annotated[int, Field(ge=0)] | None = None
    pointer: Annotated[str, Field(pattern=POINTER_PATTERN, max_length=200)] | None = None
    unit: Literal["%", "ms", "s", "min", "h", "k", "M", "B"] | None = None

    @property
    def place(self) -> str:
        return f"line {self.line}" if self.line else f"pointer {self.pointer}"


class Excerpt(Found):
    """Gives one `field` of the figure, such as p90, or one letter of the arithmetic."""

    field: Annotated[str, Field(max_length=8)]


class Evidence(Found):
    """Where a figure stands in a pinned file."""

    repository: Annotated[str, Field(pattern=REPOSITORY_PATTERN)] | None = None
    commit: Annotated[str, Field(pattern=COMMIT_PATTERN)] | None = None
    path: Annotated[str, Field(max_length=400), AfterValidator(_require_inner_path)] | None = None
    url: Link | None = None
    sha256: Annotated[str, Field(pattern=SHA256_PATTERN)] | None = None
    parts: Annotated[tuple[Excerpt, ...], Field(max_length=26)] = ()
    arithmetic: Annotated[str, Field(max_length=200)] | None = None

    @property
    def excerpts(self) -> tuple[Excerpt, ...]:
        """Its own `found` gives the value, unless it only repeats a part."""
        own = self.model_dump(include=set(Found.model_fields))
        repeats = any(part.model_dump(exclude={"field"}) == own for part in self.parts)
        return (
            self.parts if repeats or not any(own.values()) else (Excerpt(field="value", **own), *self.parts)
        )

    @property
    def address(self) -> str:
        """Of the file's bytes."""
        return self.url or f"https://raw.githubusercontent.com/{self.repository}/{self._at_commit}"

    def link(self, line: int | None = None) -> str:
        """For a person: to the line, or else to the first excerpt."""
        line = line or self.excerpts[0].line
        # GitHub numbers the lines of Markdown and CSV only in its plain view.
        fragment = f"?plain=1#L{line}" if line else ""
        return self.url or f"https://github.com/{self.repository}/blob/{self._at_commit}{fragment}"

    @property
    def _at_commit(self) -> str:
        return f"{self.commit}/{quote(self.path or '')}"


class Measurement(Model):
    """The fields that a reference and its breakdowns have in common."""

    population: Text
    value: Amount | None = None
    statistic: Statistic | None = None
    over: Literal["developer"] | None = None
    mean: Amount | None = None
    p1: Amount | None = None
    p5: Amount | None = None
    p10: Amount | None = None
    p25: Amount | None = None
    p50: Amount | None = None
    p75: Amount | None = None
    p90: Amount | None = None
    p95: Amount | None = None
    p99: Amount | None = None
    p99_9: Amount | None = Field(default=None, alias="p99.9")
    min: Amount | None = None
    max: Amount | None = None
    n: Annotated[int, Field(gt=0, le=int(MAX_AMOUNT))] | None = None
    measured_from: Month | None = None
    measured_at: Month | None = None
    scope: Scope | None = None
    locator: Text | None = None
    verify_at: Link | None = None
    as_printed: Text | None = None
    derivation: Text | None = None
    evidence: Evidence | None = None
    read_from: ReadFrom | None = None
    opened: Text | None = None
    locator_reported: bool | None = None
    verified_by: Text | None = None
    verified_at: Moment | None = None
    note: Text | None = None
    quantiles: Annotated[dict[Rank, Amount], Field(max_length=1000)] | None = None
    unrepeatable: Text | None = None
    abstract_only: bool | None = None


def _percentile_fields() -> dict[float, str]:
    names = (name for name in Measurement.model_fields if re.fullmatch(r"p[0-9_]+", name))
    return {float(name[1:].replace("_", ".")) if "_" in name else int(name[1:]): name for name in names}


# From each rank, ascending, to its field. Its key in a document is f"p{rank}".
PERCENTILES = _percentile_fields()
# A breakdown takes any other field that it leaves out from its reference.
NEVER_INHERITED = {
    *("population", "value", "mean", "min", "max", "n", "quantiles", *PERCENTILES.values()),
    *("as_printed", "derivation", "evidence", "verified_by", "verified_at"),
}


class Breakdown(Measurement):
    """A further figure of the same publication for the same metric."""

    value: Amount
    id: Annotated[str, Field(pattern=BREAKDOWN_ID_PATTERN)] | None = None


class Reference(Measurement):
    """What one publication says about one metric. `value` may be absent if there is a breakdown."""

    metric: MetricId
    unit: Unit
    citation: Text
    measured_at: Month
    transcribed_by: Text | None = None
    breakdown: tuple[Breakdown, ...] = ()


class Metric(Model):
    """The description of something that is measured."""

    id: MetricId
    title: Text
    unit: Unit
    group: Text | None = None
    definition: Text | None = None
    over: Text | None = None
    aliases: tuple[Text, ...] = ()
    related: tuple[MetricId, ...] = ()


class AgentShare(Model):
    """An agent that was measured, and its share of the sessions if that is published."""

    id: AgentId
    share: Amount | None = None


class ModelShare(Model):
    """A model or family of models, and its share of the calls if that is published."""

    name: Text
    share: Amount | None = None


class Measured(Model):
    """Who a publication measured, as a whole."""

    sentence: Text
    people: Count | None = None
    observed: Text | None = None
    agents: Annotated[tuple[AgentShare, ...], Field(max_length=50)] = ()
    models: Annotated[tuple[ModelShare, ...], Field(max_length=50)] = ()
    note: Text | None = None
    read_in: Annotated[tuple[Link, ...], Field(max_length=20)] = ()


class Publication(Model):
    """The work behind a citation."""

    citation: Text
    name: Text | None = None
    title: Text | None = None
    authors: tuple[Text, ...] = ()
    url: Link | None = None
    published: Month | None = None
    added: Moment | None = None
    agents: Annotated[tuple[AgentId, ...], Field(max_length=20)] = ()
    note: Text | None = None
    transcribed_by: Text | None = None
    study: Text | None = None
    supersedes: Annotated[tuple[Text, ...], Field(max_length=50)] = ()
    measured: Measured | None = None


class Mapping(Model):
    """Which rows of a tool's context report, or parts of a logged prompt, belong to which metric."""

    citation: Text
    tool: Literal["claude-code-context", "copilot-context", "replay-context", "agent-logs"]
    buckets: dict[MetricId, tuple[Text, ...]]
    undecided: dict[MetricId, tuple[Text, ...]] | None = None
    rest: MetricId | None = None
    reason: Text
    outside: tuple[Text, ...] = ()
    unlike: dict[MetricId, Annotated[Text, Field(max_length=40)]] | None = None


class Document(Model):
    """A set of published figures about coding-agent traffic."""

    format: Literal["refdist.reference.v1"] = Field(alias="schema")
    editor_schema: str | None = Field(default=None, alias="$schema", description="For editors; ignored.")
    version: Text
    source: Text
    fetched_at: Moment | None = None
    checked_at: Moment | None = None
    metrics: tuple[Metric, ...] = ()
    publications: tuple[Publication, ...] = ()
    mappings: tuple[Mapping, ...] = ()
    references: tuple[Reference, ...]

    def to_bytes(self) -> bytes:
        return f"{json.dumps(self.to_json(), indent=1, ensure_ascii=False)}\n".encode()
