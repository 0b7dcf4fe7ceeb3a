"""Making a function a command, and checking that its outputs replace nothing."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import Field
from pathlib import Path
from typing import Any

import click

from multiword import export
from multiword.options import Flag, StrPath, flags_of, groups_of, with_options

READ = click.Path(readable=False, path_type=Path)
"""The type of a file to read. Readers have better messages than Click's checks."""
WRITTEN = click.Path(readable=False, path_type=Path)
_METAVARS = {int: "N", float: "X", str: "NAME", Path: "FILE"}


def command(function: Callable[..., None]) -> click.Command:
    """A parameter that is a group of options stands for a flag for each of them."""
    call = with_options(function)

    def run(**given: Any) -> None:
        protect(_paths(READ))
        # A repeatable flag that is absent leaves its option at the default.
        call(**{name: value for name, value in given.items() if value != () or name not in flags})

    groups = groups_of(function).values()
    flags = {one.name: _flag(one, flag) for group in groups for one, flag in flags_of(group)}
    own = vars(function).get("__click_params__", [])[::-1]
    parameters = [*own, *flags.values()]
    return click.Command(function.__name__, callback=run, params=parameters, help=function.__doc__)


def _flag(option: "Field[Any]", flag: Flag) -> click.Option:
    name = f"--{option.name.replace('_', '-')}"
    if flag.kind is bool:
        return click.Option([name], is_flag=True, help=flag.help)
    return click.Option(
        [name],
        type=READ if flag.kind is Path else flag.kind,
        metavar=flag.metavar or _METAVARS[flag.kind],
        multiple=flag.repeatable,
        default=option.default,
        show_default=bool(option.default),
        help=flag.help,
    )


def protect(inputs: Iterable[StrPath]) -> None:
    """Refuse the command's outputs if they would replace these. Call it on learning of more."""
    inputs = list(inputs)
    reviewed = click.get_current_context().params.get("decisions")
    for output in _paths(WRITTEN):
        export.check_output(output, inputs, None if reviewed else {})


def _paths(kind: click.ParamType[Any]) -> Iterator[Path]:
    context = click.get_current_context()
    given = (context.params[str(one.name)] for one in context.command.params if one.type is kind)
    return (path for path in given if path is not None and str(path) != "-")
