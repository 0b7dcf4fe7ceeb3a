"""The `multiword` command: arguments and printing only. Heavy imports wait until a command runs."""

import errno
import gc
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module

from multiword.cli.parsing import call
from multiword.cli.printing import tell, telling_notes
from multiword.errors import InputError, choose

COMMANDS = ("extract", "evaluate", "train", "fit", "kwic", "annotate", "report", "index")
"""Each is a function in the module of its name."""

_HELP = """\
usage: multiword COMMAND [options]

Find the multi-word terms in Chinese and English documents, and put them to work.

commands:
{commands}

'multiword COMMAND --help' lists a command's options; 'multiword --version' shows the version."""


def _command(name: str) -> Callable[..., None]:
    choose("command", name, dict.fromkeys(COMMANDS))
    command: Callable[..., None] = getattr(import_module(f"multiword.cli.{name}"), name)
    return command


def run(arguments: Sequence[str]) -> None:
    """Do what a command line says. Bad input raises `InputError`."""
    name, *rest = arguments or ["--help"]
    if name in ("-h", "--help"):
        lines = (f"  {name:10}{_command(name).__doc__}" for name in COMMANDS)
        print(_HELP.format(commands="\n".join(lines)))
    elif name == "--version":
        from importlib.metadata import version

        print(f"multiword {version('multiword')}")
    else:
        with telling_notes():
            call(_command(name), rest)


def main() -> None:
    # Our own threads fill the cores, and take the interpreter lock only for moments between
    # array operations: a thread should not wait the default 5 ms for it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.setswitchinterval(1e-4)
    gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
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
