"""Using the second core while the command starts, which takes as long as a small corpus does.

A helper process splits the first text, and meanwhile this one imports what the analysis needs.
"""

import os
from collections.abc import Callable, Sequence

from multiword.runtime.memory import cores
from multiword.runtime.processes import start_ahead

SPLITTER = "multiword.corpus.shard"
"""The module with which a helper splits text."""
_WORTH_BYTES = 1 << 18
waiting: list[Callable[[], object]] = []
"""What reading is to do once a helper has text to split."""


def take_head_start(inputs: Sequence[str], imports: Callable[[], object]) -> None:
    sizes = (os.path.getsize(one) for one in inputs if os.path.isfile(one))  # noqa: PTH113, PTH202
    if cores() > 1 and (sum(sizes) > _WORTH_BYTES or any(map(os.path.isdir, inputs))):
        start_ahead(SPLITTER, 1)
        waiting[:] = [imports]


def do_waiting() -> None:
    while waiting:
        waiting.pop()()
