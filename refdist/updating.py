"""Adds a set to the store, once it has been validated together with the sets already there."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from refdist.clock import timestamp
from refdist.fetching import fetch, public_address
from refdist.loading import read_bytes
from refdist.merging import Merged, reference_key
from refdist.models import Reference
from refdist.problems import Problem, RefdistError, Refused, printable, quote
from refdist.project import Project
from refdist.sets import ReferenceSet
from refdist.slugs import slugify
from refdist.store import NAME_PATTERN, StoredSet


@dataclass(frozen=True, kw_only=True)
class Update:
    """What storing a set changes."""

    set: ReferenceSet
    previous: StoredSet | None
    added: list[Reference]
    replaced: list[Reference]
    """They take the place of a built-in reference, or of one in the previous set of this name."""
    unchanged: list[Reference]
    dropped: list[Reference]
    other_problems: list[Problem]
    """Faults of other sets. They do not stop the update, or two damaged sets could never be mended."""


def update(
    project: Project, source: str, name: str | None, now: datetime, *, dry_run: bool, timeout: float
) -> Update:
    is_address = "://" in source
    location = public_address(source) if is_address else printable(Path(source).name)
    name = _checked_name(name) if name is not None else _default_name(location, is_address)
    content = fetch(source, timeout) if is_address else read_bytes(Path(source))
    file = location if is_address else source
    new = ReferenceSet.load(
        content, name=name, location=location, fetched_at=timestamp(now), file=file, now=now
    )

    # Planned before locking too, so that a refusal leaves no trace.
    plan = _plan(project, new, now)
    if dry_run:
        return plan
    with project.store.locked():
        plan = _plan(project, new, now)
        project.store.put(
            StoredSet(name=name, sha256=new.sha256, origin=location, fetchedAt=timestamp(now)), content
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


def _plan(project: Project, new: ReferenceSet, now: datetime) -> Update:
    attempts = project.attempts(now, salvage=True)
    old = next((each for each in attempts if each.stored and each.name == new.name), None)
    others = [each for each in attempts if each is not old]
    other_sets = [each.set for each in others if each.set]
    without = Merged(other_sets)
    if clashes := [
        problem for problem in Merged([*other_sets, new]).problems if problem not in without.problems
    ]:
        raise Refused(clashes)

    previous = {reference_key(each): each for each in old.set.document.references} if old and old.set else {}
    before = {key: held.entry for key, held in without.references.items()} | previous
    after = {reference_key(each): each for each in new.document.references}
    return Update(
        set=new,
        previous=old.stored if old else None,
        added=[each for key, each in after.items() if key not in before],
        replaced=[each for key, each in after.items() if before.get(key, each) != each],
        unchanged=[each for key, each in after.items() if before.get(key) == each],
        dropped=[each for key, each in previous.items() if key not in after],
        other_problems=[*(problem for each in others for problem in each.problems), *without.problems],
    )
