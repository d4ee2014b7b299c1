"""What a process counts about itself, for Prometheus. No label names a room or a person."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def gauge(name: str, about: str) -> Gauge:
            return Gauge(name, about, namespace="kozyr", registry=registry)

        def counter(name: str, about: str, *labels: str) -> Counter:
            return Counter(name, about, labels, namespace="kozyr", registry=registry)

        def seconds(name: str, about: str) -> Histogram:
            return Histogram(name, about, buckets=BUCKETS, namespace="kozyr", registry=registry)

        self.rooms = gauge("rooms", "Rooms in memory.")
        self.sockets = gauge("sockets", "Open sockets.")
        self.bus_connected = gauge("bus_connected", "1 while Redis answers.")
        self.stand_ins = gauge("expert_stand_ins", "Experts' moves made by the normal bot, since the start.")
        self.changes = counter("changes", "Moves and other changes of rooms, committed by this process.")
        self.races_lost = counter("races_lost", "Changes judged again because another process was first.")
        self.broken_matches = counter("broken_matches", "Matches closed because the rules could not go on.")
        self.refusals = counter("refusals", "Frames answered with an error.", "code")
        self.sockets_closed = counter("sockets_closed", "Sockets that the server closed.", "reason")
        self.pushes = counter("pushes", "Notifications handed to push services.", "result")
        self.commit_seconds = seconds("commit_seconds", "How long a group commit took.")
        self.full_collection_seconds = seconds("full_collection_seconds", "How long each held every table.")
        self.loop_lag_seconds = seconds(
            "loop_lag_seconds", "How late the event loop was, ten times a second."
        )

    def note_commit(self, seconds: float, changes: int) -> None:
        self.commit_seconds.observe(seconds)
        self.changes.inc(changes)
