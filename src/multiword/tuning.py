"""Settings for a whole process. Only for one that is ours: the command, a helper or a worker."""

import gc
import os
import sys
from contextlib import suppress
from functools import cache

_MALLOC = {-1: 128, -2: 16, -3: 32}
"""M_TRIM_THRESHOLD, M_TOP_PAD and M_MMAP_THRESHOLD, in megabytes."""


def tune_process() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our own threads fill the cores
    gc.set_threshold(200_000)
    keep_freed_memory()


@cache
def keep_freed_memory() -> None:
    """Let glibc reuse freed arrays, since mapping them afresh is slow."""
    if sys.platform == "linux":
        import ctypes

        with suppress(AttributeError):  # another C library
            for parameter, megabytes in _MALLOC.items():
                ctypes.CDLL(None).mallopt(parameter, megabytes << 20)
