"""Percentiles without a full sort, against Python's."""

import random
from statistics import fmean, quantiles

import pytest

SPREAD = """async (values) => {
  const { spreadOf } = await load("core/statistics.js");
  return spreadOf({ amounts: Float64Array.from(values), wholes: Float64Array.from(values, () => 1) });
}"""


@pytest.mark.parametrize("size", [2, 33, 34, 101, 2000])
@pytest.mark.parametrize("distinct", [1, 3, 10**6])
def test_percentiles_are_those_of_the_sorted_values(engine, size, distinct):
    values = random.Random(size).choices(range(distinct), k=size)
    cuts = quantiles(values, n=100, method="inclusive")
    spread = engine.evaluate(SPREAD, values)
    assert dict(spread["median"]["percentiles"]) == pytest.approx(
        {rank: cuts[rank - 1] for rank in (*range(5, 100, 5), 99)}
    )
    assert (spread["median"]["value"], spread["mean"]["value"]) == pytest.approx((cuts[49], fmean(values)))
