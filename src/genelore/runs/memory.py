"""How much memory the jobs of a local run may ask for together."""

from collections.abc import Iterator
from pathlib import Path

import psutil

MEMBERSHIPS = Path("/proc/self/cgroup")
CGROUPS = Path("/sys/fs/cgroup")


def memory_mb() -> int:
    """The machine's memory, or less where a container or a scheduler sets a limit."""
    return min([psutil.virtual_memory().total, *_cgroup_limits()]) // 10**6


def _cgroup_limits() -> Iterator[int]:
    """The limits on this process's control group and on those above it, in versions 1 and 2 of cgroups."""
    for membership in MEMBERSHIPS.read_text().splitlines() if MEMBERSHIPS.exists() else []:
        _, controllers, group = membership.split(":", 2)
        if not controllers:
            root, name = CGROUPS, "memory.max"
        elif "memory" in controllers.split(","):
            root, name = CGROUPS / "memory", "memory.limit_in_bytes"
        else:
            continue
        own = Path(group.lstrip("/"))
        for file in (root / folder / name for folder in (own, *own.parents)):
            if file.is_file() and (limit := file.read_text().strip()).isdigit():
                yield int(limit)
