import pytest
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from accounts.signals import account_deleted
from games.quizzes.models import Picture, Quiz, Upload
from games.quizzes.retention import sweep
from games.rooms.models import Room
from tests.accounts.support import data_of
from tests.trivia.quizzes import create_quiz

from .support import EVERY_KIND, picture

DAY = 24 * 3600


@pytest.fixture
def quiz(ann, clock):
    return create_quiz(ann, "Maps", [replace(EVERY_KIND[0], picture="p")], {"p": picture()})


def room_of(user):
    room = Room.objects.create(code=f"ROOM{Room.objects.count()}")
    room.members.create(user=user, name="Host", guest=False, version=0, here_since_ms=0)
    return room


def pictures_after(days, clock):
    sweep()
    clock.advance(days * DAY)
    sweep()
    return Picture.objects.count()


def test_a_picture_goes_a_week_after_its_last_question(quiz, clock):
    assert pictures_after(30, clock) == 1
    quiz.delete()
    assert pictures_after(6, clock) == 1
    assert pictures_after(2, clock) == 0


def test_a_picture_stays_while_a_room_could_show_it(quiz, ann, clock):
    room = room_of(ann)
    quiz.delete()
    assert pictures_after(30, clock) == 1
    room_of(ann)  # Too late to have been dealt it.
    Room.objects.filter(pk=room.pk).update(closed_at=timezone.now())
    assert pictures_after(0, clock) == 0


def test_unfinished_imports_go_after_a_day(quiz, ann, clock):
    ann.uploads.create(reading=b"{}", created_at=timezone.now())
    ann.quizzes.create(title="Cut short", filled=False, changed_at=timezone.now())
    pictures_after(0.9, clock)
    assert (Upload.objects.count(), Quiz.objects.count()) == (1, 2)
    pictures_after(0.2, clock)
    assert (Upload.objects.count(), Quiz.objects.get()) == (0, quiz)


def test_a_users_data_has_their_quizzes(quiz, ann):
    data = data_of(ann)
    [question] = data["quizzes"][0]["questions"]
    assert question["choices"] == ["Quito", "Lima", "Cusco"]
    assert data["pictures"] == {question["picture"]: f"/quizzes/pictures/{question['picture']}"}


def test_deleting_an_account_deletes_its_quizzes_and_pictures(quiz, ann, bob):
    theirs = create_quiz(bob, "Theirs", EVERY_KIND)
    account_deleted.send(User, user=ann)
    assert (Quiz.objects.get(), Picture.objects.count()) == (theirs, 0)
