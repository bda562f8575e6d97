"""Runs the benchmarks that are named, or all of them. It goes on after a miss, and fails at the end."""

import sys
import time
import traceback
from importlib import import_module

NAMES = (
    "quality",
    "asking",
    "tables",
    "footprint",
    "search",
    "over_http",
    "editing",
    "desk",
    "hall",
    "noisy_neighbour",
    "scaling",
    "long_logs",
)


def passes(name: str) -> bool:
    print(f"== {name}")
    start = time.monotonic()
    try:
        return bool(import_module(f"benchmarks.{name}").main())
    except Exception:
        traceback.print_exc()
        return False
    finally:
        print(f"({time.monotonic() - start:.0f} s)\n")


if __name__ == "__main__":
    if unknown := [name for name in sys.argv[1:] if name not in NAMES]:
        sys.exit(f"No benchmark is called {unknown[0]}. There are: {', '.join(NAMES)}")
    missed = [name for name in sys.argv[1:] or NAMES if not passes(name)]
    sys.exit(f"Missed or failed: {', '.join(missed)}" if missed else None)
