"""What the benchmarks share."""

import time
from collections.abc import Callable, Sequence


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def percentile(times: Sequence[float], share: float) -> float:
    return sorted(times)[min(int(share * len(times)), len(times) - 1)]


def spread(times: Sequence[float]) -> str:
    return f"p50 {percentile(times, 0.5):.2f} ms, p95 {percentile(times, 0.95):.2f} ms"


def report(name: str, value: float, *, at_most: float) -> bool:
    print(f"{name}: {value:.2f} (target: at most {at_most}) {'ok' if value <= at_most else 'MISSED'}")
    return value <= at_most
