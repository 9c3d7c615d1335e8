"""Reading a process's CPU time and memory, on Linux."""

import re
from pathlib import Path
from statistics import median


def cpu_seconds(pid):
    threads = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((each / "schedstat").read_text().split()[0]) for each in threads) / 1e9


def resident_kib(pid):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def latency(seconds, digits=1):
    ordered = sorted(seconds)
    p50, p99 = (1000 * ordered[int(len(ordered) * share)] for share in (0.5, 0.99))
    return f"median {p50:.{digits}f} ms, 99th percentile {p99:.{digits}f} ms, of {len(ordered)}"


def spread(figures, unit, digits=0):
    low, middle, high = (f"{pick(figures):.{digits}f}" for pick in (min, median, max))
    return f"{middle} {unit} ({low} to {high})"
