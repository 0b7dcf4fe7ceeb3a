"""The `multiword` command: arguments and printing only. The work is done by the public API."""

import errno
import gc
import os
import signal
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

import click

from multiword.cli.printing import tell, telling_notes, with_flags
from multiword.errors import InputError
from multiword.tuning import tune_process

_COMMANDS = "annotate compare evaluate extract fit index kwic pair report train".split()  # noqa: SIM905


class _Commands(click.Group):
    """Imports only the command that is asked for. Each has a module of its name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for name in [cmd_name] if cmd_name in _COMMANDS else _COMMANDS:  # all, to suggest one
            self.add_command(resolve_name(f"{__name__}.{name}:{name}"))
        return super().get_command(ctx, cmd_name)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="multiword", message="multiword %(version)s")
def multiword() -> None:
    """Find the multi-word terms in Chinese and English documents, and put them to work.

    INPUT is files, folders, an index, or - for standard input.
    """


def run(arguments: Sequence[str]) -> None:
    """Do what a command line says. Bad input raises `InputError`."""
    try:
        with (
            telling_notes(),
            multiword.make_context("multiword", [*arguments] or ["-h"]) as context,
        ):
            multiword.invoke(context)
    except click.exceptions.Exit:  # after --help or --version
        pass
    except click.UsageError as error:
        help = f"{error.ctx.command_path if error.ctx else 'multiword'} --help"
        raise InputError(f"{error.format_message()} See '{help}'.") from None
    except InputError as error:
        raise InputError(with_flags(str(error))) from error


def main() -> None:
    tune_process()
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    if sys.platform != "win32":  # a request to stop unwinds, so that temporary files are deleted
        for stop in signal.SIGTERM, signal.SIGHUP:
            if signal.getsignal(stop) == signal.SIG_DFL:
                signal.signal(stop, lambda number, _: sys.exit(128 + number))
    try:
        run(sys.argv[1:])
        sys.stdout.flush()
    except InputError as error:
        tell(f"Error: {error}")
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:  # files have messages of their own, so this is standard output
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
        if error.errno in (errno.EPIPE, errno.EINVAL):  # its reader has gone; Windows says EINVAL
            sys.exit(141)
        tell(f"Error: Cannot write {error.filename or 'the output'}: {error.strerror or error}.")
        sys.exit(1)
    finally:
        gc.freeze()  # spares the collector a last walk over everything
