"""What a case may cost."""

from benchmarks.stalls.probe import Cost

MOST_MILLIS = 50
MOST_MEGABYTES = 100
SMALLER = 4  # growth is judged against sizes so many times smaller
NOISE = 2  # a cost that grew as the square would pass the linear one four times over
LEAST_CPU = 50  # ms; the kernel counts in tens


def is_over(cost: Cost, *, busy: bool) -> bool:
    megabytes = max(cost.megabytes, cost.worker_megabytes)
    return (cost.loop if busy else cost.ping) > MOST_MILLIS or megabytes > MOST_MEGABYTES


def grows_too_fast(small: Cost, large: Cost) -> bool:
    return large.cpu > NOISE * SMALLER * max(small.cpu, LEAST_CPU)
