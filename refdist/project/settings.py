"""Finds and reads refdist's settings, without MkDocs."""

from pathlib import Path
from typing import Any, Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from yaml_env_tag import construct_env_tag

from refdist.base.problems import Problem, RefdistError, Refused, spell_place

CONFIG_NAME = "mkdocs.yml"


class Settings(BaseModel):
    """`extra.refdist` in mkdocs.yml."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    applicability_months: int = Field(default=12, ge=1)
    sets: list[str] = []
    folder: str = "."

    @classmethod
    def parse(cls, raw: object) -> Self:
        try:
            return cls.model_validate({} if raw is None else raw)
        except ValidationError as error:
            remedy = (
                "The settings are applicability_months (a whole number), sets (a list of files) and folder."
            )
            places = ((spell_place(("extra.refdist", *each["loc"])), each["msg"]) for each in error.errors())
            raise Refused(
                Problem(file=CONFIG_NAME, place=place, reason=f"{reason}.", remedy=remedy)
                for place, reason in places
            ) from None


class _ConfigLoader(yaml.SafeLoader):
    """Knows MkDocs' !ENV, and passes over its other tags: none bears on which sets load."""


_ConfigLoader.add_constructor("!ENV", construct_env_tag)
_ConfigLoader.add_multi_constructor("", lambda *_: None)


def find_config(start: Path) -> Path | None:
    """The nearest mkdocs.yml, in `start` or above it, that has an `extra.refdist` key."""
    for folder in (start, *start.parents):
        path = folder / CONFIG_NAME
        if path.is_file() and "refdist" in path.read_text("utf-8", errors="replace"):
            match read_config(path):
                case {"refdist": _} | {"extra": {"refdist": _, "sets": _}}:
                    raise RefdistError(f"{path}: indent refdist under extra, and its settings under refdist.")
                case {"extra": {"refdist": _}}:
                    return path
    return None


def read_config(path: Path) -> Any:
    try:
        return yaml.load(path.read_bytes(), _ConfigLoader)
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise RefdistError(f"Cannot read {path}: {error}") from None
