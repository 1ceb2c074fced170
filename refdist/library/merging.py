"""Lays added sets over the built-in ones, and refuses sets that contradict one another."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from refdist.base.problems import Fault, Place, Problem, quote
from refdist.format.consistency import metric_clashes
from refdist.format.models import Mapping, Metric, Model, Publication, Reference, citation_key
from refdist.library.sets import ReferenceSet

T = TypeVar("T", bound=Model)
Key = tuple[str, ...]
CLASH = "{} has a different entry for this."


@dataclass(frozen=True, eq=False)
class Held(Generic[T]):
    """An entry in force, where it stands in its set, and the built-in one that it replaces."""

    entry: T
    set: ReferenceSet
    place: Place
    replaced: "Held[T] | None" = None

    @property
    def replaces_built_in(self) -> bool:
        return self.replaced is not None


def reference_key(reference: Reference) -> Key:
    return reference.metric, citation_key(reference.citation)


class Merged:
    """The entries in force. They are only sound if `problems` is empty."""

    def __init__(self, sets: Sequence[ReferenceSet]) -> None:
        self.sets = tuple(sorted(sets, key=lambda each: not each.built_in))
        self.problems: list[Problem] = [self._named(fault) for fault in metric_clashes(self._mentions())]
        self.references: dict[Key, Held[Reference]] = self._overlay("references", reference_key)
        self.metrics: dict[Key, Held[Metric]] = self._overlay("metrics", lambda metric: (metric.id,))
        self.publications: dict[Key, Held[Publication]] = self._overlay(
            "publications", lambda publication: (citation_key(publication.citation),)
        )
        self.mappings: dict[Key, Held[Mapping]] = self._overlay(
            "mappings", lambda mapping: (citation_key(mapping.citation), mapping.tool)
        )

    def _overlay(self, section: str, key_of: Callable[[T], Key]) -> dict[Key, Held[T]]:
        in_force: dict[Key, Held[T]] = {}
        built_in: dict[Key, T] = {}
        for each in self.sets:
            for index, entry in enumerate(getattr(each.document, section)):
                key = key_of(entry)
                # A copy of a built-in entry, as in another site's export, changes and contradicts nothing.
                if built_in.get(key) == entry:
                    continue
                held = in_force.get(key)
                if not held or held.set.built_in != each.built_in:
                    in_force[key] = Held(entry, each, (section, index), replaced=held)
                elif held.entry != entry:
                    reason = CLASH.format(held.set.file)
                    remedy = "Make the two identical, or remove one of them."
                    fault = Fault((section, index), reason, remedy, quote(list(identity(entry).values())))
                    self.problems.append(fault.within(each.file))
                if each.built_in:
                    built_in[key] = entry
        return in_force

    def _mentions(self) -> Iterator[tuple[Place, str, str, str]]:
        for each in self.sets:
            name = each.file
            for index, metric in enumerate(each.document.metrics):
                yield (name, "metrics", index), name, metric.id, metric.unit
            for index, reference in enumerate(each.document.references):
                yield (name, "references", index), name, reference.metric, reference.unit

    @staticmethod
    def _named(fault: Fault) -> Problem:
        """A place from `_mentions` starts with the set's name."""
        return replace(fault, place=fault.place[1:]).within(str(fault.place[0]))


def identity(entry: Model) -> dict[str, str]:
    """The fields that say what an entry is about."""
    return {key: getattr(entry, key) for key in ("id", "metric", "citation", "tool") if hasattr(entry, key)}
