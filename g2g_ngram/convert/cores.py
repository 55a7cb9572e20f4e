"""How many threads this process can keep busy."""

import math
import os
from functools import cache

CONTROL_GROUPS = "/sys/fs/cgroup"
# Past this, reading and writing set the pace, and more threads would only hold more blocks.
MOST_CORES = 32


@cache
def available_cores() -> int:
    """The cores that it may run on, but no more than a container's share of them."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, quota(CONTROL_GROUPS) or MOST_CORES, MOST_CORES)


def quota(folder: str) -> int | None:
    """The cores' worth of time that Linux allows, by version 2 or 1 of its control groups."""
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        try:
            allowed, period = (int(x) for name in names for x in _read(f"{folder}/{name}").split())
        except (OSError, ValueError):  # No such version, or "max".
            continue
        if allowed > 0 and period > 0:
            return math.ceil(allowed / period)
    return None


def _read(path: str) -> str:
    with open(path, encoding="utf-8") as file:  # noqa: PTH123
        return file.read()
