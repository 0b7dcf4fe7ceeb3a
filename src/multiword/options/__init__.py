"""Every option, declared once for Python and for the command.

An option is a field of a group. A function that takes a group, and is decorated by `with_options`,
gets each field as a keyword argument; a command gets each as a flag. Help texts read this package,
so it imports nothing heavy.
"""

import inspect
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import Field, dataclass, field, fields
from functools import wraps
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from multiword.errors import InputError

T = TypeVar("T")
StrPath = str | os.PathLike[str]
TermList = StrPath | Iterable[StrPath]
"""The path of a list file, or the terms themselves. A `Path` among them stands for its terms."""


class Flag(NamedTuple):
    """How the command offers an option."""

    help: str
    kind: type
    """bool, int, float, str, or Path for a file that is read."""
    metavar: str | None
    repeatable: bool


def option(
    default: Any,
    help: str,
    kind: type | None = None,
    metavar: str | None = None,
    *,
    least: int | None = None,
    repeatable: bool = False,
    positional: bool = False,
) -> Any:
    """Declare a field. Its kind is that of its default, unless one is given."""
    flag = Flag(help, kind or type(default), metavar, repeatable)
    return field(default=default, kw_only=not positional, metadata={"flag": flag, "least": least})


@dataclass(frozen=True)
class Options:
    """A group of options."""

    def __post_init__(self) -> None:
        for one in fields(self):
            value, least = getattr(self, one.name), one.metadata.get("least")
            if least is not None and value is not one.default:
                require_count(one.name, value, least)

    def changed(self) -> list[str]:
        """The names of the options that differ from their defaults."""
        values = ((one, getattr(self, one.name)) for one in fields(self))
        return [
            one.name
            for one, value in values
            if value is not one.default and (one.default is None or value != one.default)
        ]

    def files(self) -> tuple[Path, ...]:
        """The files that the options name, which no output may replace."""
        named = (one.name for one, flag in flags_of(type(self)) if flag.kind is Path)
        return files_among(*(getattr(self, name) for name in named))


def require_count(name: str, value: Any, least: int) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"`{name}` must be a whole number, at least {least}.")


def files_among(*given: object) -> tuple[Path, ...]:
    return tuple(Path(item).absolute() for item in given if isinstance(item, str | os.PathLike))


def names_in(given: str | Iterable[str]) -> tuple[str, ...]:
    """Names that are given one by one, or as "a,b"."""
    names = given.split(",") if isinstance(given, str) else given
    return tuple(name.strip() for name in names if name.strip())


def flags_of(group: type[Options]) -> Iterator[tuple["Field[Any]", Flag]]:
    return ((one, one.metadata["flag"]) for one in fields(group) if "flag" in one.metadata)


def groups_of(function: Callable[..., Any]) -> dict[str, type[Options]]:
    """The parameters of a function that are groups of options."""
    annotated = function.__annotations__.items()
    return {name: kind for name, kind in annotated if Options in getattr(kind, "__mro__", ())}


def with_options(function: Callable[..., T]) -> Callable[..., T]:
    """Show callers, and `help`, each option in place of its group."""
    own, groups = inspect.signature(function), groups_of(function)
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}
    parameters = [parameter for name, parameter in own.parameters.items() if name not in groups]
    parameters += [parameter for group in members.values() for parameter in group.values()]
    shown = own.replace(parameters=sorted(parameters, key=lambda parameter: parameter.kind))

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> T:
        given = shown.bind(*arguments, **keywords).arguments
        made = {
            name: group(**{member: given.pop(member) for member in members[name] & given.keys()})
            for name, group in groups.items()
        }
        return function(**given, **made)

    vars(call)["__signature__"] = shown
    return call
