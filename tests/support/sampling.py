import pytest


def sample(quick, *, rest):
    """Cases for `parametrize`: `make test` runs the quick ones, and `make test-all` the rest too."""
    others = (case if isinstance(case, tuple) else (case,) for case in rest if case not in quick)
    return [*quick, *(pytest.param(*case, marks=pytest.mark.slow) for case in others)]
