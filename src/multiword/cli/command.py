"""Making a function a command, and checking that its outputs replace nothing."""

import textwrap
from collections.abc import Callable, Iterable, Iterator
from dataclasses import Field
from pathlib import Path
from typing import Any

import click

from multiword.export.files import check_output
from multiword.options import Flag, StrPath, flags_of, groups_of, with_options

READ = click.Path(readable=False, path_type=Path)
"""The type of a file to read. Readers have better messages than Click's checks."""
WRITTEN = click.Path(readable=False, path_type=Path)
_METAVARS = {int: "N", float: "X", str: "NAME", Path: "FILE"}


def command(function: Callable[..., None]) -> click.Command:
    """A parameter that is a group of options stands for a flag for each of them."""
    call = with_options(function)

    def run(**given: Any) -> None:
        protect(paths_of(READ))
        # A repeatable flag that is absent leaves its option at the default.
        call(**{name: value for name, value in given.items() if value != () or name not in flags})

    groups = groups_of(function).values()
    flags = {one.name: _flag(one, flag) for group in groups for one, flag in flags_of(group)}
    own = vars(function).get("__click_params__", [])[::-1]
    parameters = [*own, *flags.values()]
    about = function.__doc__
    return click.Command(function.__name__, None, run, parameters, help=about, short_help=about)


def _flag(option: "Field[Any]", flag: Flag) -> click.Option:
    name, default = f"--{option.name.replace('_', '-')}", option.default
    # Click would break a name such as c-value at its hyphen; \b tells it to keep these lines.
    help = flag.help + (f"  [default: {default}]" if default else "")
    help = "\b\n" + textwrap.fill(help, 50, break_on_hyphens=False)
    if flag.kind is bool:
        return click.Option([name], is_flag=True, help=help)
    return click.Option(
        [name],
        type=READ if flag.kind is Path else flag.kind,
        metavar=flag.metavar or _METAVARS[flag.kind],
        multiple=flag.repeatable,
        default=default,
        help=help,
    )


def protect(inputs: Iterable[StrPath]) -> None:
    """Refuse the command's outputs if they would replace these. Call it on learning of more."""
    inputs = list(inputs)
    reviewed = click.get_current_context().params.get("decisions")
    for output in paths_of(WRITTEN):
        check_output(output, inputs, None if reviewed else {})


def paths_of(kind: click.Path) -> Iterator[Path]:
    """The files that the running command's options of one type name."""
    context = click.get_current_context()
    given = (context.params[str(one.name)] for one in context.command.params if one.type is kind)
    return (path for path in given if path is not None and str(path) != "-")
