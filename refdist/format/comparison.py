"""refdist.comparison.v1, as web/compare/document.js writes it. docs/open-data.md describes the fields."""

from datetime import date
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel


class _Saved(BaseModel):
    # A later release may add fields, and they are passed on.
    model_config = ConfigDict(
        alias_generator=to_camel, extra="allow", frozen=True, allow_inf_nan=False, defer_build=True
    )

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True)


class Period(_Saved):
    first: date = Field(alias="from")
    last: date = Field(alias="to")


class Filters(_Saved):
    agent: str | None = None
    model: str | None = None
    first: str | None = Field(None, alias="from")
    last: str | None = Field(None, alias="to")


class Basis(_Saved):
    count: int
    of: str


class Estimate(_Saved):
    sessions: int
    left_out: int


class Details(_Saved):
    """How one of the reader's figures was taken."""

    statistic: str | None = None
    basis: Basis | None = None
    percentiles: tuple[tuple[float, float], ...] = ()
    range: tuple[float, float] | None = None
    with_undecided: float | None = None
    agents: tuple[str, ...] = ()
    reported: bool = False
    estimate: Estimate | None = None
    of_tokens: float | None = None
    unlike: str | None = None


class UncachedPart(_Saved):
    calls: int | None = None
    cost_usd: float | None = None


class PriceList(_Saved):
    version: str
    date: str


class Pair(_Saved):
    """A published figure, the reader's figure for it, and the verdict. Either figure may be absent."""

    id: str | None = None
    metric: str | None = None
    citation: str | None = None
    population: str | None = None
    measured_at: str | None = None
    published: float | None = None
    flags: tuple[str, ...] = ()
    local: float | None = None
    local_details: Details | None = None
    verdict: str | None = None
    between: tuple[float | None, float | None] | None = None
    sentence: str | None = None
    lead: bool = False
    in_bar: bool = False
    earlier: float | None = None
    change: str | None = None


class Figures(_Saved):
    """The reader's side, for one period."""

    figures: dict[str, float] = {}
    details: dict[str, Details] = {}
    by_agent: dict[str, dict[str, float]] = {}
    totals: dict[str, float] = {}
    lower_bounds: tuple[str, ...] = ()
    cost_by_model: dict[str, float] = {}
    cost_gap: str | None = None
    uncached: dict[str, float] = {}
    uncached_details: dict[str, UncachedPart] = {}
    agents: tuple[str, ...] = ()
    period: Period | None = None
    filters: Filters | None = None
    prices: PriceList | None = None
    cautioned: bool = False
    cautions: tuple[str, ...] = ()
    comparisons: tuple[Pair, ...] = ()


class Comparison(Figures):
    format: Literal["refdist.comparison.v1"] = Field(alias="schema")
    previous: Figures | None = None
    study: str | None = None
    main_agent: str | None = None
    beside: str | None = None
    order: str | None = None
    example: bool = False
