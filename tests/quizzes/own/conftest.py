import pytest

from accounts.models import User
from tests.trivia.quizzes import create_quiz

from .support import EVERY_KIND


@pytest.fixture
def ann(db):
    return User.objects.create_user("Ann")


@pytest.fixture
def bob(db):
    return User.objects.create_user("Bob")


@pytest.fixture
def quiz(ann):
    return create_quiz(ann, "Friday", EVERY_KIND)


@pytest.fixture
def client(client, ann, settings):
    settings.RATE_LIMITS = False
    client.force_login(ann)
    return client
