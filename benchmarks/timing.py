"""The clocks that all benchmarks share: one for calls and one for whole processes."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Run(NamedTuple):
    seconds: float
    megabytes: float | None
    """Peak resident memory, where the system reports it."""
    output: str


def timed(function: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    start = time.perf_counter()
    return function(*arguments), time.perf_counter() - start


def times(function: Callable[[], object], repeats: int = 1) -> list[float]:
    return [timed(function)[1] for _ in range(repeats)]


def run_process(command: Sequence[object]) -> Run:
    """Time a command from start to exit. If it fails, raise `CalledProcessError`.

    A process inherits its parent's peak memory on Linux, so a small launcher stands between.
    """
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    launched = subprocess.run(
        [sys.executable, "-S", __file__, *map(str, command)],
        env=environment,
        check=True,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    return Run(*json.loads(launched.stdout))


def _peak_of_children() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


if __name__ == "__main__":
    done, seconds = timed(lambda: subprocess.run(sys.argv[1:], stdout=subprocess.PIPE))
    print(json.dumps(Run(seconds, _peak_of_children(), done.stdout.decode(errors="replace"))))
    sys.exit(done.returncode)
