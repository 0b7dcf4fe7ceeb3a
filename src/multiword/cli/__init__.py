"""The `multiword` command: arguments and printing only. Heavy imports wait until a command runs."""

import gc
import os
import sys
from typing import Annotated

import typer

from multiword.cli import annotate, evaluate, extract, fit, index, kwic, report, train
from multiword.cli.options import flattened
from multiword.cli.printing import tell
from multiword.errors import InputError

app = typer.Typer(
    help="Find the multi-word terms in Chinese and English documents, and put them to work.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    extract.extract,
    evaluate.evaluate,
    train.train,
    fit.fit,
    kwic.kwic,
    annotate.annotate,
    report.report,
    index.index,
):
    app.command()(flattened(command))


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"multiword {version('multiword')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Our own threads fill the cores, and take the interpreter lock only for moments between
    # array operations: a thread should not wait the default 5 ms for it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.setswitchinterval(1e-4)
    gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        app(prog_name="multiword")
    except InputError as error:
        tell(f"Error: {error}")
        sys.exit(1)
    finally:
        gc.freeze()  # spares the collector a last walk over everything
