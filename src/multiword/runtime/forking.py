"""Polars' threads do not survive a fork, and a child that uses it waits for them for ever."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

_started = _inherited = False


def _before_fork() -> None:
    global _started
    names = []
    for thread in Path("/proc/self/task").glob("*/comm"):
        with suppress(OSError):  # it has just ended
            names.append(thread.read_text())
    # Where the system does not name threads, having imported Polars has to count as using it.
    working = any(re.match(r"polars-\d|async-executor", name) for name in names)
    _started = working if names else "polars" in sys.modules


def _in_child() -> None:
    global _inherited
    _inherited |= _started


def refuse_if_forked() -> None:
    """Call this before work that needs Polars."""
    if _inherited:
        raise RuntimeError(
            "This process was forked after its parent had used Polars, so multiword would hang. "
            "Start processes with the method 'spawn', as in "
            "multiprocessing.get_context('spawn').Pool() or set_start_method('spawn')."
        )


if sys.platform != "win32":
    os.register_at_fork(before=_before_fork, after_in_child=_in_child)
