"""Load and validate reference sets. The names below are the public API; docs/python-api.md describes them."""

from refdist.base.problems import Problem, RefdistError, Refused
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
    "load_document",
    "load_file",
    "load_library",
]
