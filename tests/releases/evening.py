"""An evening on the real write path, backed up with a game of each kind under way.

It then plays on, and notes every move and outcome for `test_data` to repeat from the backup.
"""

import io
import itertools
import json
import sqlite3
import zipfile
from contextlib import closing
from unittest.mock import patch
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.http import HttpResponse
from django.test import Client, override_settings
from msgspec.structs import replace

from accounts import logins
from accounts.models import User
from games.chat.commands import COMMANDS as CHAT_COMMANDS
from games.live.sockets.parsing import command_in
from games.questions import Clip, Item
from games.quizzes.models import Question, Quiz, Upload
from games.rooms.engine import clock
from games.rooms.engine.replica import Replica
from tests.chat.support import ChatBench
from tests.quizzes.own.support import picture, sound
from tests.rooms.bench import FakeClock
from tests.support.programs import PASSWORD
from tests.trivia.quizzes import EVERY_KIND, create_quiz

from .replies import gist_of_frame, gist_of_reply

CATEGORY = 9
CENTURY = 100 * 365 * 86_400
# So long ago that every test of the backup is one of a site that was off for years.
BEGINS_MS = 1_700_000_000_000
ACCOUNTS, GUEST = ("Host", "Ann", "Bob"), "Zoë"
PLAYERS = ("Ann", "Bob", GUEST)
REPORT_FILES = ("report.csv", "answers.csv", "report.xlsx")


class Evening:
    def __init__(self):
        self.clock, self.process = FakeClock(), uuid4()
        self.clock.now = BEGINS_MS
        self.tokens = {}

    def arrive(self):
        for name in ACCOUNTS:
            body = {"username": name, "email": f"{name.lower()}@example.com", "password": PASSWORD}
            self.tokens[name] = self.post(None, "/_allauth/app/v1/auth/signup", body)["meta"]
        self.tokens[GUEST] = self.post(None, "/api/v1/guests", {"name": GUEST})
        self.browser = Client()
        self.browser.post("/accounts/login/", {"login": "Host", "password": PASSWORD})

    def client(self, who):
        bearer = {"Authorization": f"Bearer {self.tokens[who]['access_token']}"} if who else {}
        return Client(headers=bearer)

    def post(self, who, path, body):
        reply = self.client(who).post(path, body, content_type="application/json")
        assert reply.status_code < 300, reply.content
        return reply.json()

    def replies(self, who, paths):
        client = self.browser if who == "browser" else self.client(who)
        return {path: gist_of_reply(_whole(client.get(path))) for path in paths}

    def own_figures(self):
        return {who: self.replies(who, ["/api/v1/me", "/api/v1/me/stats"]) for who in self.tokens}


class Room(ChatBench):
    """It is sent frames as a program would write them, and keeps them in `moves`."""

    def __init__(self, evening, game, **settings):
        self.clock, self.process, self.replica = evening.clock, evening.process, Replica()
        self.people = {
            who: logins.from_token(tokens["access_token"]) for who, tokens in evening.tokens.items()
        }
        body = {"game": game, "settings": {"seconds": 600, **settings}, "public": True}
        self.code = evening.post("Host", "/api/v1/rooms", body)["code"]
        self.moves, self._ids = [], itertools.count()
        for who in self.people:
            self.connect(who)

    def act(self, who, type, **fields):
        frame = {"id": f"old-{next(self._ids)}", "type": type, **fields}
        command = command_in(json.dumps(frame))
        send = self.refusal if isinstance(command, CHAT_COMMANDS) else self.send
        refusal = send(who, command, frame["id"])
        assert refusal is None, (who, frame, refusal)
        self.moves.append([who, frame])
        self.wait(ms=500)

    def move(self, who, type, **fields):
        self.act(who, type, turn=self.game["turn"], **fields)

    def take_turn(self, type, **fields):
        self.move(self.replica.roster.by_id[self.game["to_move"]].name, type, **fields)

    def frames(self):
        return {who: gist_of_frame(self.frame(who)) for who in self.people}


def _whole(reply):
    """A clip is streamed."""
    return HttpResponse(b"".join(reply), headers=reply.headers) if reply.streaming else reply


def record(scratch):
    """The release's files, by name."""
    call_command("migrate", verbosity=0)
    # The other starter questions come back with each `migrate`, and would be most of the dump.
    Question.objects.exclude(category=CATEGORY).delete()
    evening = Evening()
    lasting = {f"HEADLESS_JWT_{kind}_TOKEN_EXPIRES_IN": CENTURY for kind in ("ACCESS", "REFRESH")}
    with override_settings(**lasting), patch.object(clock, "wall_ms", lambda: evening.clock.now):
        clock.beat(evening.process)
        evening.arrive()
        return _play(evening, scratch)


def _play(evening, scratch):
    closed = _ranked_round_from_the_bank(evening)
    quiz, exports = _write_quiz(evening)
    stories = [_trivia(evening, quiz), _sos(evening), _poker(evening)]
    stories += [_night(evening), _home_game(evening), _tournament(evening)]
    rooms = [next(story) for story in stories]
    games = {
        story.__name__[1:]: _under_way(room) for story, room in zip(stories, rooms, strict=True)
    }
    of_a_class = _class_with_homework(evening)
    replies = evening.own_figures()
    paths = [*_paths(quiz, closed, *rooms[:3]), *of_a_class, f"/r/{rooms[4].code}/report"]
    replies["browser"] = evening.replies("browser", paths)
    dump, backup = _back_up(scratch / "site.backup")
    for story, room, game in zip(stories, rooms, games.values(), strict=True):
        room.moves = game["ending"] = []
        next(story, None)
        game["last_frames"] = room.frames()
    site = {
        "backup": backup,
        "passwords": dict.fromkeys(ACCOUNTS, PASSWORD),
        "tokens": {
            who: {name: tokens[name] for name in ("access_token", "refresh_token")}
            for who, tokens in evening.tokens.items()
        },
        "cookies": {"sessionid": evening.browser.cookies["sessionid"].value},
        "replies": replies,
        "games": games,
        "last_replies": evening.own_figures(),
        "quiz": json.loads(zipfile.ZipFile(io.BytesIO(exports["quiz.zip"])).read("quiz.json")),
    }
    return {"site.sql": dump, "site.json": site, **exports}


def _under_way(room):
    return {
        "code": room.code,
        "frames": room.frames(),
        "chat": room.reader("Ann").messages,
        "resend": list({frame["type"]: [who, frame] for who, frame in room.moves}.values()),
    }


def _paths(quiz, closed, trivia, sos, poker):
    api = [
        *(f"rooms/{trivia.code}/{name}" for name in (*REPORT_FILES, "scoresheet")),
        *(f"stats/results/{each.pk}" for r in (trivia, sos, poker) for each in r.row.rounds.all()),
        *("me", "me/results", f"rooms/{closed.code}/answers.csv"),
        *(f"stats/rankings/{table}?min_games=1" for table in ("poker/table", "trivia/classic")),
    ]
    return [
        *(f"/api/v1/{path}" for path in api),
        *("/", "/chips/", "/poker/hands/1", f"/r/{trivia.code}/report"),
        sos.row.sos_games.get().get_absolute_url(),
        quiz.get_absolute_url(),
        f"/quizzes/pictures/{quiz.pictures().get().pk}",
        f"/quizzes/import/{Upload.objects.get().pk}",
    ]


def _write_quiz(evening):
    first, *others = EVERY_KIND
    items = [replace(first, picture="teal", alt="A teal rectangle"), *others]
    quiz = create_quiz(User.objects.get(username="Host"), "Friday", items, {"teal": picture()})
    exports = {
        f"quiz.{kind}": evening.browser.get(f"/quizzes/{quiz.pk}/export.{kind}").getvalue()
        for kind in ("zip", "xlsx")
    }
    file = SimpleUploadedFile("quiz.xlsx", exports["quiz.xlsx"])
    evening.browser.post("/quizzes/upload/questions", {"file": file})
    return quiz, exports


def _ranked_round_from_the_bank(evening):
    room = Room(evening, "trivia", category=CATEGORY, seconds=None)
    for who in PLAYERS:
        room.act(who, "join")
    room.act("Host", "start")
    _finish_round(room)
    room.act("Host", "close")
    return room


def _trivia(evening, quiz):
    room = Room(evening, "trivia", preset="hosted", scoring="flat", streak=True, quiz=quiz.pk)
    for who in PLAYERS:
        room.act(who, "join")
    room.act("Host", "teams", mode="dealt", names=["Owls", "Búhos"])
    room.act("Host", "extend_time", player=room.player(GUEST), factor=1.5)
    room.act("Host", "start")
    _finish_round(room)
    room.act("Host", "void", number=2)
    room.act("Host", "adjust", player=room.player("Bob"), points=250)
    room.move("Host", "advance")
    room.act("Host", "start")
    for _ in range(4):
        _finish_question(room)
    room.replica.take_snapshot()
    _finish_question(room)
    _answer(room, "Ann")
    room.act("Host", "adjust", player=room.player("Ann"), points=-30)
    _talk(room)
    yield room
    _finish_round(room)


def _talk(room):
    room.act("Host", "configure_chat", enabled=True)
    room.act("Bob", "chat", text="¡Buena suerte!")
    room.act("Ann", "report", message=room.reader("Ann").messages[0]["id"], reason="A test")
    room.act("Ann", "chat", text="Just for you", to=room.player("Bob"))
    room.act(GUEST, "block", player=room.player("Bob"))
    room.act("Host", "mute", player=room.player("Bob"))
    room.act("Ann", "chat", text="For everyone")


def _finish_round(room):
    while room.phase != "finished":
        _finish_question(room)


def _finish_question(room):
    for who in PLAYERS:
        if room.frame(who)["you"]["answer"] is None:
            _answer(room, who)
    if room.phase == "question":
        room.move("Host", "advance")
    room.move("Host", "advance")


def _answer(room, who):
    """Ann is always right, Bob never, and the guest every other time."""
    state = room.replica.state
    key = state.question.payload.correct or (0,)
    wrong = 1 if key[0] == 0 else 0
    right = who == "Ann" or (who == GUEST and state.number % 2 == 1)
    fields = {
        "multiple": {"choices": key if right else key[:1]},
        "order": {"choices": key if right else key[::-1]},
        "typed": {"text": "sampa" if right else "Rio"},
        "number": {"number": 42.2 if right else 40},
    }
    room.move(
        who, "answer", **fields.get(state.question.kind, {"choice": key[0] if right else wrong})
    )


def _sos(evening):
    def place(*cells):
        for cell in cells:
            room.take_turn("place", row=cell // 3, column=cell % 3, letter="SO"[cell % 2])

    room = Room(evening, "sos", size=3)
    room.act("Ann", "join")
    room.act(GUEST, "join")
    place(0, 1, 2)
    room.act("Ann", "resign")
    room.act("Host", "start")
    place(0, 1, 2)
    room.replica.take_snapshot()
    place(3, 4)
    yield room
    place(5, 6, 7, 8)
    assert room.phase == "finished"


def _poker(evening):
    def call_down():
        while room.phase != "settled":
            room.take_turn("call")

    room = Room(evening, "poker", name="Kitchen table", min_players=2, ante=5)
    for seat, who in enumerate(ACCOUNTS):
        room.act(who, "sit", seat=seat, buy_in=1_500)
    room.act("Host", "start")
    call_down()
    room.act("Host", "start")
    room.take_turn("raise", to=150)
    room.replica.take_snapshot()
    for _ in range(3):
        room.take_turn("call")
    room.take_turn("raise", to=100)
    yield room
    room.take_turn("fold")
    call_down()


def _night(evening):
    """On answer sheets, with a clip, and stopped in its second round."""
    items = [
        Item(text=f"{title} {n}?", kind="typed", choices=("sampa",), correct=(0,), round=title)
        for title in ("Places", "Music")
        for n in (1, 2)
    ]
    items[2] = replace(items[2], clip=Clip(id="tune", end=1))
    host = User.objects.get(username="Host")
    quiz = create_quiz(host, "Pub night", items, clips={"tune": sound()})
    room = Room(
        evening,
        "trivia",
        preset="hosted",
        scoring="flat",
        reveal="round",
        jokers=1,
        quiz=quiz.pk,
    )

    def play_until(is_time):
        while not is_time():
            for who in PLAYERS if room.phase == "question" else ():
                _answer(room, who)
            room.move("Host", "advance")

    for who in PLAYERS:
        room.act(who, "join")
    room.act("Host", "start")
    play_until(lambda: room.game["round"] == 2 and room.phase == "intro")
    room.move("Ann", "joker")
    room.replica.take_snapshot()
    play_until(lambda: room.phase == "question")
    yield room
    play_until(lambda: room.phase == "finished")


def _home_game(evening):
    room = Room(evening, "poker", mode="home")
    for seat, who in enumerate(PLAYERS):
        room.act(who, "sit", seat=seat)
    room.act("Host", "start")
    room.take_turn("fold")
    room.take_turn("fold")
    room.act("Host", "start")
    room.replica.take_snapshot()
    room.act(GUEST, "rebuy", amount=300)
    room.act("Host", "approve_rebuy", player=room.player(GUEST), amount=300)
    yield room
    room.take_turn("fold")
    room.take_turn("fold")


def _tournament(evening):
    """Its ending is the hand in play, since the next would be shuffled afresh."""
    room = Room(evening, "poker", mode="tournament", level_seconds=3_600)
    for seat, who in enumerate(PLAYERS):
        room.act(who, "sit", seat=seat)
    room.act("Host", "start")
    room.take_turn("raise", to=200)
    room.take_turn("fold")
    room.take_turn("fold")
    room.act("Host", "start")
    room.replica.take_snapshot()
    room.take_turn("more_time")
    room.take_turn("raise", to=150)
    yield room
    room.take_turn("fold")
    room.take_turn("fold")
    room.act("Host", "pause")


def _class_with_homework(evening):
    """One attempt is finished and one begun. Returns the addresses that show them."""
    group = evening.post("Host", "/api/v1/groups", {"name": "7B", "members": ["Eli", "Fay"]})
    quiz = Quiz.objects.get(title="Pub night")
    code = evening.post("Host", "/api/v1/assignments", {"quiz": quiz.pk, "group": group["id"]})[
        "code"
    ]
    for member, answers in zip(group["members"], (4, 1), strict=True):
        who = member["name"]
        evening.tokens[who] = evening.post(None, "/api/v1/passes", {"pass": member["pass"]})
        attempt = evening.post(who, f"/api/v1/assignments/{code}/attempts", {})["attempt"]
        for number in range(1, answers + 1):
            body = {"number": number, "text": "sampa" if number % 2 else "Rio"}
            evening.post(who, f"/api/v1/attempts/{attempt}/answers", body)
        del evening.tokens[who]
    api = [f"groups/{group['id']}{end}" for end in ("", "/results.csv")]
    api += [f"assignments/{code}/{name}" for name in REPORT_FILES]
    return [*(f"/api/v1/{path}" for path in api), f"/quizzes/clips/{quiz.clips().get().pk}"]


def _back_up(path):
    """The real command's file, as text: its database as SQL, and what else it holds."""
    call_command("backup", str(path), stdout=io.StringIO())
    with zipfile.ZipFile(path) as zip_:
        [database] = [name for name in zip_.namelist() if name.endswith(".sqlite3")]
        others = {name: zip_.read(name) for name in zip_.namelist() if name != database}
        media = {name: others.pop(name).hex() for name in list(others) if name.startswith("media/")}
        with closing(sqlite3.connect(zip_.extract(database, path.parent))) as connection:
            dump = "\n".join(connection.iterdump()) + "\n"
        return dump.encode(), {
            "comment": zip_.comment.decode(),
            "database": database,
            "files": {name: content.decode() for name, content in others.items()},
            "media": media,
        }
