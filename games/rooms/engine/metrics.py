"""What this process counts about its rooms, for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

ROOMS_LOADED = Gauge("triviasite_rooms_loaded", "Rooms of which this process keeps a copy")
COMMIT_SECONDS = Histogram(
    "triviasite_commit_seconds", "From a batch's oldest arrival to its commit", buckets=SECONDS
)
COMMANDS = Counter("triviasite_commands", "Commands committed or refused")
TIMER_LATENESS = Histogram(
    "triviasite_timer_lateness_seconds", "From a timer's due time to its commit", buckets=SECONDS
)
