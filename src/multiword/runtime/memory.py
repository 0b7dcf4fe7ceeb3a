"""The memory budget: reading it, its default, and how it is shared out."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from multiword.errors import InputError

BYTES_PER_CHARACTER = 200
"""What a thread needs at most for each character of the shard that it works on."""
BYTES_PER_ROW = 100
"""The same for each row of a partition."""
_SIZE = re.compile(r"(\d{1,15}(?:\.\d+)?) ?([kmgt])(i?)b?", re.IGNORECASE)
_CGROUPS = Path("/sys/fs/cgroup")


def budget(given: int | str | None) -> int:
    """Bytes, from a number of them or a size such as "2GB"; by default, half of what there is."""
    if given is None:
        return min([_installed(), *_container_limits()]) // 2
    size = given if isinstance(given, int) else 0
    if isinstance(given, str) and (found := _SIZE.fullmatch(given.strip())):
        number, prefix, binary = found.groups()
        size = int(float(number) * (1024 if binary else 1000) ** " kmgt".index(prefix.lower()))
    if size < 10**6:
        raise InputError(
            f"`memory` takes a size of at least 1MB, such as 500MB or 2GB, not {given!r}."
        )
    return size


def _installed() -> int:
    if sys.platform == "linux":
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    import psutil  # slow to import

    return int(psutil.virtual_memory().total)


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _container_limits(root: Path = _CGROUPS, own: Path = Path("/proc/self/cgroup")) -> list[int]:
    """The limits of this process's control groups and their parents, where there are any."""
    groups = {Path("/")}
    with suppress(OSError):
        for line in own.read_text("utf-8", "replace").splitlines():
            _, controllers, group = line.split(":", 2)
            if not controllers or "memory" in controllers:
                groups |= {Path(group), *Path(group).parents}
    limits = []
    for below in (group.as_posix().lstrip("/") for group in groups):
        for file in root / below / "memory.max", root / "memory" / below / "memory.limit_in_bytes":
            with suppress(OSError, ValueError):  # "max" is no limit
                limits.append(int(file.read_bytes()))
    return limits
