import pytest

from accounts.models import User
from stats.groups.members import create_group
from tests.rooms.conftest import fake_clock, open_bench

from .support import Caller

__all__ = ["fake_clock", "open_bench"]


@pytest.fixture
def teacher(db, fake_clock, settings):
    settings.RATE_LIMITS = False
    return Caller(User.objects.create_user("Teacher"))


@pytest.fixture
def group(teacher):
    return create_group(teacher.user, "7B", ["Ann", "Bob", "Cy"])


@pytest.fixture
def ann(group):
    return Caller(group.memberships.get(name="Ann").user)


@pytest.fixture
def bob(group):
    return Caller(group.memberships.get(name="Bob").user)
