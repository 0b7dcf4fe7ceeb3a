"""The counts that must fit in memory whole."""

from multiword.arrays import Array
from multiword.errors import InputError
from multiword.runtime.memory import BYTES_PER_ROW

_BYTES_PER_CANDIDATE = 100
_LEAST_LIMIT = 2 * 10**9
"""Work that cannot be divided is refused only if it fits neither the budget nor this."""


def check_fit(counts: Array, min_count: int, memory: int) -> None:
    """Refuse candidates that would outgrow the budget, before the system kills the process."""
    most = int(counts.max(initial=0))
    many = f"There are {len(counts):,} candidates, and a `min_count` above {min_count} leaves fewer"
    common = f"One phrase occurs {most:,} times, and `stop_words` can leave it out"
    for cause, needed in (many, len(counts) * _BYTES_PER_CANDIDATE), (common, most * BYTES_PER_ROW):
        if needed > max(memory, _LEAST_LIMIT):
            raise InputError(
                f'This corpus needs `memory="{needed // 10**9 + 1}GB"`, and the budget is '
                f"{memory / 1e9:.3g}GB. {cause}."
            )
