import pytest

from games.rooms.engine import clock

from .bench import Bench, FakeClock


@pytest.fixture
def fake_clock(monkeypatch):
    fake = FakeClock()
    monkeypatch.setattr(clock, "wall_ms", lambda: fake.now)
    monkeypatch.setattr(clock, "boot_ms", lambda: fake.boot)
    return fake


@pytest.fixture
def open_bench(db, fake_clock):
    return lambda *names, **options: Bench(fake_clock, *names, **options)


@pytest.fixture
def room(open_bench):
    """A classic room whose host only watches, with Ann and Bob seated."""
    return open_bench("Ann", "Bob")
