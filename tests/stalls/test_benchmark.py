"""The benchmark's guards, which would otherwise be tried only when it is run."""

from benchmarks.stalls import coverage
from benchmarks.stalls.limits import grows_too_fast, is_over
from benchmarks.stalls.probe import Cost


def test_a_route_a_command_or_a_job_that_has_no_case_is_named():
    forgotten = ["GET /healthz", "command rematch", "job DueRooms.sweep", "job expire", "outbox push"]
    everything = coverage.everything()
    assert coverage.faults_in(everything) == []
    assert coverage.faults_in(everything - set(forgotten)) == [f"Not measured: {name}" for name in forgotten]
    assert coverage.faults_in({*everything, "job gone"}) == ["No such route, command or job: job gone"]


def test_a_case_is_held_to_its_time_its_memory_and_its_growth():
    assert not is_over(Cost(ping=50, loop=50, megabytes=100), busy=False)
    assert is_over(Cost(ping=51), busy=False)
    assert not is_over(Cost(ping=51), busy=True)
    assert is_over(Cost(loop=51), busy=True)
    assert is_over(Cost(megabytes=101), busy=True)
    assert is_over(Cost(worker_megabytes=101), busy=True)
    assert not grows_too_fast(Cost(cpu=200), Cost(cpu=4 * 200))
    assert grows_too_fast(Cost(cpu=200), Cost(cpu=16 * 200))
