"""Private things, and one viewer of each kind. `plant` runs in a site's shell before it starts."""

import json

import msgspec
from django.contrib.auth.models import Permission
from msgspec.structs import replace

from accounts.logins import Login
from accounts.models import User
from games.assignments import attempts
from games.assignments.setting import set_quiz
from games.contract import Start
from games.poker.models import PlayedHand
from games.poker.rules.commands import Call, Sit
from games.questions import Clip
from games.quizzes.formats import read
from games.rooms.commands import Dress, Kick
from games.sos.rules.commands import Resign
from tests.browser.exhibits import AWKWARD_QUESTIONS, Evening, session_of
from tests.quizzes.own.support import picture, sound
from tests.stats.support import play_round
from tests.trivia.quizzes import create_quiz

# Each kind of viewer, and what their user is. A stranger has none.
VIEWERS = {
    "guest": {"is_guest": True},
    "account": {},
    "kicked": {},
    "pupil": {"is_guest": True},
    "member": {},
    "classmate": {"is_guest": True, "pass_key": "B" * 16},
    "host": {},
    "clerk": {"is_staff": True},
    "superuser": {"is_staff": True, "is_superuser": True},
}
# They play only in private, and their names are in nothing else.
NAMES = {"pupil": "Perpetua", "member": "Marmaduke", "classmate": "Cosima"}


def plant():
    """Prints the viewers' sessions, and the parts of addresses."""
    world = Evening()
    for who, fields in VIEWERS.items():
        name = NAMES.get(who, who)
        # Like a real guest, one made here has no password.
        password = "!" if fields.get("is_guest") else "unknown"
        user = User.objects.create(username=name, nickname=name, password=password, **fields)
        world.people[who] = Login.of(user, session_of(user))
    world.people["Host"] = world.people["host"]
    host = world.user("host")
    host.user_permissions.add(Permission.objects.get(codename="host"))
    question = replace(AWKWARD_QUESTIONS[0], clip=Clip(id="tune", end=1))
    quiz = create_quiz(host, "Marks", [question], {"teal": picture()}, {"tune": sound()})
    host.quizzes.update(share_key="secret")
    sheet = b"Question,Answer\nWho?,Me"
    upload = host.uploads.create(reading=msgspec.json.encode(read(sheet)), file=sheet)
    parts = {
        "quiz": quiz.pk,
        "question": quiz.questions.get().pk,
        "picture": quiz.pictures().get().pk,
        "clip": quiz.clips().get().pk,
        "upload": upload.pk,
        **{who: world.login(who).user_id for who in (*NAMES, "host")},
        **_lesson(world, quiz, "private", ["pupil", "member"]),
        **_lesson(world, quiz, "office", ["member"], accounts_only=True),
        "replay": _sos(world),
        "hand": _poker(world),
        "table": world.code,
        "public_round": _public_game(world),
        **_class(world, quiz),
    }
    print(json.dumps([{who: world.login(who).session_key for who in VIEWERS}, parts]))


def _lesson(world, quiz, name, players, **door):
    world.open("trivia", {"preset": "hosted", "quiz": quiz.pk}, **door)
    world.do("host", Dress(logo=quiz.pictures().get().pk))
    for who in (*players, "kicked"):
        world.join(who)
    play_round(world.do("host", Kick(world.player("kicked"))), **dict.fromkeys(players, 1))
    room = world.row
    return {name: room.code, f"{name}_id": room.pk, f"{name}_round": room.rounds.get().pk}


def _class(world, quiz):
    group = world.user("host").led_groups.create(name="7B", join_key="secret", table_key="secret")
    listed = group.memberships.create(user=world.user("classmate"), name=NAMES["classmate"])
    world.open("trivia", {"preset": "hosted", "quiz": quiz.pk}, group=group.pk).join("classmate")
    play_round(world, classmate=1)
    homework = set_quiz(quiz, group)
    attempt = attempts.start(homework, world.login("classmate"))
    return {
        **{"group": group.pk, "listed": listed.pk, "lesson": world.code},
        **{"lesson_round": world.row.rounds.get().pk, "homework_round": homework.round_id},
        **{"homework": homework.code, "attempt": attempt.pk},
    }


def _sos(world):
    world.open("sos", {}).join("pupil").join("member").do("pupil", Resign())
    return world.row.sos_games.get().get_absolute_url()


def _public_game(world):
    world.open("sos", {}, public=True).join("host").join("account").do("account", Resign())
    return world.row.rounds.get().pk


def _poker(world):
    world.open("poker", {"min_players": 2})
    world.do("host", Sit(0, 1_000)).connect("member").do("member", Sit(1, 1_000))
    world.do("host", Start())
    while not PlayedHand.objects.exists():
        world.do(world.to_move(), Call(world.game["turn"]))
    return PlayedHand.objects.get().pk
