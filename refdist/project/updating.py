"""Adds a set to the store, once it has been validated together with the sets already there."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from refdist.base.clock import timestamp
from refdist.base.problems import Problem, RefdistError, Refused, printable, quote
from refdist.base.system_text import as_typed
from refdist.format.loader import read_bytes
from refdist.format.models import SECTIONS, Model
from refdist.format.spreadsheet import Sheet
from refdist.library import Library
from refdist.library.merging import CLASH, Merged, reference_key
from refdist.library.pooling import citation_of_both_pools, with_earlier_pools
from refdist.library.sets import ReferenceSet
from refdist.library.slugs import slugify
from refdist.project import Attempt, Project, converted, located, warnings_about
from refdist.project.store import NAME_PATTERN, StoredSet


@dataclass(frozen=True, kw_only=True)
class Update:
    """What storing a set changes."""

    set: ReferenceSet
    content: bytes
    previous: StoredSet | None
    changes: dict[str, list[Model]]
    """Entries by what happens to them: added, replaced, dropped or unchanged."""
    warnings: list[Problem]
    other_problems: list[Problem]
    """Faults of other sets. They do not stop the update, or two damaged sets could never be mended."""


def update(
    project: Project,
    source: str,
    name: str | None,
    now: datetime,
    *,
    dry_run: bool,
    strict: bool,
    timeout: float,
) -> Update:
    """With `strict`, a warning refuses the set."""
    is_address, typed = "://" in source, as_typed(source)
    from refdist.project.fetching import fetch, public_address  # Late, since its library is slow to import.

    location = public_address(typed) if is_address else printable(Path(typed).name)
    named = name is not None
    name = _checked_name(name) if name is not None else _default_name(location, is_address)
    content = fetch(typed, timeout) if is_address else read_bytes(Path(source))
    file = location if is_address else typed
    content, sheet = converted(content, file, now)
    load = partial(
        ReferenceSet.load, name=name, location=location, fetched_at=timestamp(now), file=file, now=now
    )
    given = load(content)

    def planned() -> Update:
        attempts = project.attempts(now, salvage=True)
        old = next((each for each in attempts if each.stored and each.name == name), None)
        others = [each for each in attempts if each is not old]
        if old and old.set and (whole := with_earlier_pools(given.document, old.set.document)):
            joined = whole.to_bytes()
            return _plan(load(joined), joined, sheet, old, others, named=named)
        return _plan(given, content, sheet, old, others, named=named)

    # Planned before locking too, so that a refusal leaves no trace.
    plan = planned()
    if strict and plan.warnings:
        raise Refused(plan.warnings)
    if dry_run:
        return plan
    with project.store.locked():
        plan = planned()
        project.store.put(
            StoredSet(name=name, sha256=plan.set.sha256, origin=location, fetchedAt=timestamp(now)),
            plan.content,
        )
    return plan


def _checked_name(name: str) -> str:
    # In lower case, because some file systems do not tell Team from team.
    if not re.fullmatch(NAME_PATTERN, name.lower()):
        raise RefdistError(f"{quote(name)} cannot name a set. Use up to 64 letters, digits, dots, - and _.")
    return name.lower()


def _default_name(location: str, is_address: bool) -> str:
    parts = urlsplit(location) if is_address else None
    stem = PurePosixPath(unquote(parts.path) if parts else location).stem.lower()
    if name := stem if re.fullmatch(NAME_PATTERN, stem) else slugify(stem or (parts.netloc if parts else "")):
        return name
    raise RefdistError(f"No name can be made from {quote(location)}. Give one with --name.")


def _plan(
    new: ReferenceSet,
    content: bytes,
    sheet: Sheet | None,
    old: Attempt | None,
    others: list[Attempt],
    *,
    named: bool,
) -> Update:
    other_sets = [each.set for each in others if each.set]
    without, own = Merged(other_sets), [Attempt(new.name, new, sheet=sheet)]
    if clashes := [
        problem for problem in Merged([*other_sets, new]).problems if problem not in without.problems
    ]:
        _refuse_second_pool(new, others)
        raise Refused(located((_with_way_out(clash, others) for clash in clashes), own))

    previous = Merged([old.set] if old and old.set else [])
    changes = _changes(without, previous, Merged([new]))
    if old and old.set and not named and _is_unrelated(old.set, new, without):
        raise RefdistError(
            f"The set {new.name}, from {quote(old.set.document.source)}, has nothing in common with this "
            f"one. Choose another --name to keep both, or give --name {new.name} to replace it."
        )
    other_problems = [*(problem for each in others for problem in each.problems), *without.problems]
    built_in = [each for each in other_sets if each.built_in]
    after = Library([*(built_in if without.problems else other_sets), new])
    return Update(
        set=new,
        content=content,
        previous=old.stored if old else None,
        changes=changes,
        warnings=warnings_about(own, after),
        other_problems=other_problems,
    )


def _refuse_second_pool(new: ReferenceSet, others: list[Attempt]) -> None:
    """Every team's default citation is the same, so the clash may not be a new version of that set."""
    for each in others:
        if each.stored and each.set and (citation := citation_of_both_pools(new.document, each.set.document)):
            raise RefdistError(
                f"The set {each.name} already holds {quote(citation)}. If this is another team, pool it with "
                f"a --citation of its own. To replace that month of the same team, give --name {each.name}."
            )


def _with_way_out(clash: Problem, others: list[Attempt]) -> Problem:
    """A clash with a stored set is often its next version, under another file name."""
    for each in others:
        if each.stored and each.set and clash.reason == CLASH.format(each.set.file):
            return replace(clash, remedy=f"{clash.remedy} To update that set, give --name {each.name}.")
    return clash


def _changes(others: Merged, previous: Merged, new: Merged) -> dict[str, list[Model]]:
    changes: dict[str, list[Model]] = {"added": [], "replaced": [], "dropped": [], "unchanged": []}
    for section in SECTIONS:
        elsewhere, old, now = (getattr(merged, section) for merged in (others, previous, new))
        for key, held in now.items():
            before = old.get(key) or elsewhere.get(key)
            verb = "added" if not before else "unchanged" if before.entry == held.entry else "replaced"
            changes[verb].append(held.entry)
        changes["dropped"] += [held.entry for key, held in old.items() if key not in now]
    return changes


def _is_unrelated(old: ReferenceSet, new: ReferenceSet, others: Merged) -> bool:
    """Two sets can share a file name by chance: every site exports a references.json."""
    old_own, new_own = (
        {reference_key(each) for each in one.document.references} - others.references.keys()
        for one in (old, new)
    )
    return old.document.source != new.document.source and bool(old_own) and not old_own & new_own
