import pytest

from refdist import load_library
from tests.support.documents import write, write_config


@pytest.fixture
def adding(tmp_path):
    def load(*documents):
        write_config(
            tmp_path, *(write(tmp_path / f"set{n}.json", each).name for n, each in enumerate(documents))
        )
        return load_library(tmp_path)

    return load
