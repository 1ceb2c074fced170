"""Lays added sets over the built-in ones, and refuses sets that contradict one another."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from refdist.loading.consistency import metric_clashes
from refdist.models import Mapping, Metric, Model, Publication, Reference, citation_key
from refdist.problems import Fault, Place, Problem, quote
from refdist.sets import ReferenceSet

T = TypeVar("T", bound=Model)
Key = tuple[str, ...]


@dataclass(frozen=True)
class Held(Generic[T]):
    """An entry in force, the set that it comes from, and whether it replaces a built-in one."""

    entry: T
    set: ReferenceSet
    replaces_built_in: bool = False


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
        first_of_origin: dict[tuple[bool, Key], Held[T]] = {}
        for each in self.sets:
            for index, entry in enumerate(getattr(each.document, section)):
                key = key_of(entry)
                peer = first_of_origin.setdefault((each.built_in, key), Held(entry, each))
                if peer.entry != entry:
                    reason = f"{_describe(peer.set)} has a different entry for this."
                    remedy = "Make the two identical, or remove one of them."
                    fault = Fault((section, index), reason, remedy, quote(_identity(entry)))
                    self.problems.append(fault.within(_describe(each)))
                elif key not in in_force or in_force[key].entry != entry:
                    in_force[key] = Held(entry, each, replaces_built_in=key in in_force)
        return in_force

    def _mentions(self) -> Iterator[tuple[Place, str, str, str]]:
        for each in self.sets:
            name = _describe(each)
            for index, metric in enumerate(each.document.metrics):
                yield (name, "metrics", index), name, metric.id, metric.unit
            for index, reference in enumerate(each.document.references):
                yield (name, "references", index), name, reference.metric, reference.unit

    @staticmethod
    def _named(fault: Fault) -> Problem:
        """A place from `_mentions` starts with the set's name."""
        return replace(fault, place=fault.place[1:]).within(str(fault.place[0]))


def _describe(each: ReferenceSet) -> str:
    return f"{'built-in set' if each.built_in else 'set'} {each.name} ({each.location})"


def _identity(entry: Model) -> list[str]:
    return [getattr(entry, key) for key in ("id", "metric", "citation", "tool") if hasattr(entry, key)]
