"""Load reference sets, and compare with them. These names are the public API: see docs/python-api.md."""

from typing import TYPE_CHECKING

from refdist.base.late_names import late_names
from refdist.base.problems import Problem, RefdistError, Refused
from refdist.engine import compare
from refdist.version import __version__

if TYPE_CHECKING:
    from refdist.format.comparison import Comparison
    from refdist.format.loader import load_document, load_file
    from refdist.format.models import Breakdown, Document, Mapping, Metric, Publication, Reference, Scope
    from refdist.library import Library
    from refdist.library.rows import Figure, Row
    from refdist.library.sets import ReferenceSet
    from refdist.project import load_library
else:
    __getattr__ = late_names(
        __name__,
        {
            "format.comparison": "Comparison",
            "format.loader": "load_document load_file",
            "format.models": "Breakdown Document Mapping Metric Publication Reference Scope",
            "library": "Library",
            "library.rows": "Figure Row",
            "library.sets": "ReferenceSet",
            "project": "load_library",
        },
    )

__all__ = [
    "Breakdown",
    "Comparison",
    "Document",
    "Figure",
    "Library",
    "Mapping",
    "Metric",
    "Problem",
    "Publication",
    "RefdistError",
    "Reference",
    "ReferenceSet",
    "Refused",
    "Row",
    "Scope",
    "__version__",
    "compare",
    "load_document",
    "load_file",
    "load_library",
]


def __dir__() -> list[str]:
    return __all__
