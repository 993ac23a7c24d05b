"""What a table of a settings file is made of."""

import os
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    SerializationInfo,
    ValidationInfo,
)

from corpus.files import check_input


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


T = TypeVar("T")


def resolve(path: Path, info: ValidationInfo) -> Path:
    """A path in a settings file counts from that file's folder."""
    folder: Path = (info.context or {}).get("folder", Path.cwd())
    check_input(found := (folder / path.expanduser()).resolve())
    return found


def _stored(path: Path, info: SerializationInfo) -> str:
    # Relative inside the workspace, so that it can be moved or shared.
    context = info.context or {}
    if "root" in context and path.is_relative_to(context["root"]):
        return Path(os.path.relpath(path, context["folder"])).as_posix()
    return str(path)


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


File = Annotated[Path, AfterValidator(resolve), PlainSerializer(_stored, when_used="json")]
OneOrMore = Annotated[tuple[T, ...], BeforeValidator(_listed)]
