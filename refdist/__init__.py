"""Load reference sets, and compare with them. These names are the public API: see docs/python-api.md."""

from refdist.base.problems import Problem, RefdistError, Refused
from refdist.engine import compare
from refdist.format.comparison import Comparison
from refdist.format.loader import load_document, load_file
from refdist.format.models import Breakdown, Document, Mapping, Metric, Publication, Reference, Scope
from refdist.library import Library
from refdist.library.rows import Row
from refdist.library.sets import ReferenceSet
from refdist.project import load_library
from refdist.version import __version__

Figure = Row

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
