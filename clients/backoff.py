import random
from collections.abc import Iterator


def pauses() -> Iterator[float]:
    """Seconds between attempts: growing, and scattered so that clients do not all return at once."""
    longest = 0.1
    while True:
        yield random.uniform(longest / 2, longest)
        longest = min(longest * 2, 5)
