"""A command is a function, and its annotated parameters are its options.

argparse reads them. Typer would too, but takes a tenth of the time of a whole run on Reuters.
"""

import inspect
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from dataclasses import is_dataclass
from types import NoneType, UnionType
from typing import Any, NamedTuple, NoReturn, get_args, get_origin

from multiword.errors import InputError


class Option(NamedTuple):
    help: str
    metavar: str | None = None
    """None for a flag."""
    short: str | None = None


class Argument(NamedTuple):
    help: str
    metavar: str


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See '{self.prog} --help'.")


def call(command: Callable[..., None], arguments: Sequence[str]) -> None:
    """Run a command. A parameter that is a dataclass stands for a group of options."""
    parser = Parser(
        f"multiword {command.__name__}", description=command.__doc__, allow_abbrev=False
    )
    for parameter in _parameters(command):
        _add(parser, parameter)
    _apply(command, vars(parser.parse_intermixed_args(arguments)))


def _parameters(function: Any) -> Iterator[inspect.Parameter]:
    for parameter in inspect.signature(function).parameters.values():
        group = parameter.annotation
        yield from _parameters(group) if is_dataclass(group) else [parameter]


def _apply(function: Any, given: dict[str, Any]) -> Any:
    return function(
        **{
            name: _apply(p.annotation, given) if is_dataclass(p.annotation) else given[name]
            for name, p in inspect.signature(function).parameters.items()
        }
    )


def _add(parser: Parser, parameter: inspect.Parameter) -> None:
    kind, about = get_args(parameter.annotation)
    if isinstance(kind, UnionType):
        (kind,) = set(get_args(kind)) - {NoneType}
    several, required = get_origin(kind) is list, parameter.default is parameter.empty
    default = None if required else parameter.default
    how: dict[str, Any] = {"help": about.help + (f" [default: {default}]" if default else "")}
    if kind is not bool:
        how |= {"type": get_args(kind)[0] if several else kind, "metavar": about.metavar}
    if isinstance(about, Argument):
        how["nargs"] = ("+" if required else "*") if several else None
        parser.add_argument(parameter.name, **how)
    else:
        names = filter(None, (about.short, f"--{parameter.name.replace('_', '-')}"))
        action = "store_true" if kind is bool else "append" if several else "store"
        parser.add_argument(*names, action=action, required=required, default=default, **how)
