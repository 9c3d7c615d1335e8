"""Reading a process's CPU time and memory, on Linux."""

import re
from pathlib import Path
from statistics import median


def cpu_seconds(pid):
    threads = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((each / "schedstat").read_text().split()[0]) for each in threads) / 1e9


class Theft:
    """The share of a virtual machine's time that its host took away, since this was made."""

    def __init__(self):
        self._before = self._ticks()

    def _ticks(self):
        return [int(each) for each in Path("/proc/stat").read_text().split()[1:9]]

    def __str__(self):
        spent = [now - then for now, then in zip(self._ticks(), self._before, strict=True)]
        return f"{spent[-1] / sum(spent):.1%} of the machine's time stolen"


def resident_kib(pid):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def latency(seconds, digits=1):
    ordered = sorted(seconds)
    p50, p99 = (1000 * ordered[int(len(ordered) * share)] for share in (0.5, 0.99))
    return f"median {p50:.{digits}f} ms, 99th percentile {p99:.{digits}f} ms, of {len(ordered)}"


def spread(figures, unit, digits=0):
    low, middle, high = (f"{pick(figures):.{digits}f}" for pick in (min, median, max))
    return f"{middle} {unit} ({low} to {high})"
