"""The write path on a real database, one commit at a time, under a clock that tests move."""

import json
from uuid import uuid4

from django.contrib.sessions.backends.db import SessionStore

from accounts.logins import Login
from accounts.models import User
from games.contract import GAMES, Advance, Start
from games.live.sockets.frames import StateFrames
from games.rooms.commands import Connection, Join, Look, Request, Tick
from games.rooms.engine import clock, commit
from games.rooms.engine.replica import Replica
from games.rooms.models import Heartbeat, Room, Uptime
from games.rooms.opening import always_open_room, open_room
from games.trivia.rules.commands import Answer


class FakeClock:
    now = 1_800_000_000_000
    boot = 1_700_000_000_000

    def step(self, seconds):
        """The wall clock is corrected, and no time passes."""
        self.now += seconds * 1000
        self.boot += seconds * 1000


def log_in(name, *, guest=True, staff=False):
    username = f"guest-{uuid4().hex}" if guest else name
    user = User.objects.create_user(
        username=username, nickname=name, is_guest=guest, is_staff=staff, is_superuser=staff
    )
    session = SessionStore()
    session.create()
    return Login.of(user, session.session_key)


class Bench:
    def __init__(
        self, fake_clock, *names, standing=None, accounts_only=False, public=True, **settings
    ):
        self.clock, self.process, self.replica = fake_clock, uuid4(), Replica()
        clock.beat(self.process)
        self.people = {"Host": log_in("Host")}
        trivia = GAMES["trivia"]
        if standing:
            room = always_open_room(standing, trivia, trivia.variants[standing].standing)
        else:
            room = open_room(
                self.people["Host"], trivia, settings, accounts_only=accounts_only, public=public
            )
        self.code = room.code
        self.connect("Host")
        for name in names:
            self.join(name)

    @property
    def row(self):
        return Room.objects.get(code=self.code)

    def login(self, who):
        if who not in self.people:
            self.people[who] = log_in(who, guest=who != "Staff", staff=who == "Staff")
        return self.people[who]

    def request(self, who, command, id=None):
        return Request(command, self.login(who) if who else None, id)

    def commit(self, *requests):
        """The code of each request's refusal, or None."""
        refusals = commit.commit(self.code, self.replica, requests)
        return [refusals[each].code if each in refusals else None for each in requests]

    def send(self, who, command, id=None):
        return self.commit(self.request(who, command, id))[0]

    def do(self, who, command):
        refusal = self.send(who, command)
        assert refusal is None, refusal
        return self

    def connect(self, who, open=True, process=None):
        return self.do(None, Connection(process or self.process, self.login(who).user_id, open))

    def drop(self, who, process=None):
        return self.connect(who, open=False, process=process)

    def join(self, who):
        return self.connect(who).do(who, Join())

    def start(self):
        return self.do("Host", Start())

    def advance(self):
        return self.do("Host", Advance(self.game["turn"]))

    def an_answer(self, right=True):
        [key] = self.replica.state.question.payload.correct
        return Answer(self.replica.state.turn, key if right else (key + 1) % 4)

    def answer(self, who, right=True):
        return self.do(who, self.an_answer(right))

    def wait(self, seconds=0, ms=0):
        """Time passes with the site up, and the worker fires each timer at its moment."""
        end = self.clock.now + seconds * 1000 + ms
        while (due := self._next_timer()) is not None and due <= end:
            self._serve_until(max(due, self.clock.now))
            self.do(None, Tick())
        self._serve_until(end)
        return self

    def outage(self, seconds):
        self.clock.now += seconds * 1000
        self.process, self.replica = uuid4(), Replica()
        clock.beat(self.process)
        return self

    def frame(self, who=None, replica=None):
        replica = replica or self.replica
        commit.commit(self.code, replica, [Request(Look())])
        return json.loads(StateFrames(replica).frame_for(self.login(who) if who else None))

    @property
    def game(self):
        return self.frame()["game"]

    @property
    def phase(self):
        return self.game["phase"]

    @property
    def scores(self):
        return {row["name"]: row["score"] for row in self.game["board"]}

    @property
    def away(self):
        return [row["name"] for row in self.game["board"] if row["away"]]

    def player(self, who):
        return self.replica.roster.by_user[self.login(who).user_id].pk

    def assert_a_fresh_process_agrees(self):
        fresh = Replica()
        for who in self.people:
            assert self.frame(who, fresh) == self.frame(who)
        assert fresh.state == self.replica.state

    def _next_timer(self):
        wake_ms = self.row.wake_ms
        return None if wake_ms is None else wake_ms + clock.SiteClock.read().downtime

    def _serve_until(self, now):
        self.clock.now = now
        Uptime.objects.update(last_beat_ms=now - clock.SiteClock.read().step)
        Heartbeat.objects.filter(process=self.process).update(wall_ms=now)
