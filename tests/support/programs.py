"""Outside programs that use a running site through its API and sockets."""

import functools
import itertools
import json
import secrets
import time
import tomllib
from contextlib import suppress

import requests
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.site import CHECKOUT

PASSWORD = "correct horse battery"
PATIENCE = 20


class Screen:
    """One socket. `frames` is everything it has read, and `state` the latest state among them."""

    def __init__(self, site, path, headers=None):
        url = f"ws://127.0.0.1:{site.port}{path}"
        self.socket = connect(
            url, additional_headers=headers, proxy=None, max_queue=None
        ).__enter__()
        self.frames = []
        self.state = None
        self._ids = (f"{secrets.token_hex(4)}-{number}" for number in itertools.count())
        site.closing.callback(self.close)

    @property
    def game(self):
        return self.state["game"]

    @property
    def you(self):
        return self.state["you"]

    def read(self, wanted):
        """The next frame that is `wanted`."""
        give_up = time.monotonic() + PATIENCE
        while True:
            try:
                frame = json.loads(self.socket.recv(timeout=give_up - time.monotonic()))
            except TimeoutError:
                raise AssertionError(f"No such frame came. The last: {self.frames[-2:]}") from None
            self.frames.append(frame)
            if frame["type"] == "state":
                self.state = frame
            if wanted(frame):
                return frame

    def until(self, holds):
        if self.state is None or not holds(self.state):
            self.read(lambda frame: frame["type"] == "state" and holds(frame))
        return self.state

    def reach(self, phase, number=None):
        return self.until(
            lambda state: (
                state["game"]["phase"] == phase
                and (number is None or state["game"]["question"]["number"] == number)
            )
        )

    def post(self, type, id=None, **fields):
        id = id or next(self._ids)
        self.socket.send(json.dumps({"id": id, "type": type, **fields}))
        return id

    def flood(self, type, count, **fields):
        with suppress(ConnectionClosed):
            for _ in range(count):
                self.post(type, **fields)

    def reply_to(self, id):
        return self.read(lambda frame: frame["type"] in ("ack", "error") and frame["id"] == id)

    def send(self, type, id=None, **fields):
        return self.reply_to(self.post(type, id, **fields))

    def do(self, type, **fields):
        """Send a command that must succeed, and wait until the screen shows it."""
        reply = self.send(type, **fields)
        assert reply["type"] == "ack", reply
        self.until(lambda state: state["version"] >= reply["version"])
        return reply

    def refused(self, type, **fields):
        reply = self.send(type, **fields)
        assert reply["type"] == "error", reply
        return reply["code"]

    def answer(self, right=True):
        question = self.reach("question")["game"]["question"]
        return self.do("answer", turn=self.game["turn"], choice=choice_for(question, right))

    def advance(self):
        return self.do("advance", turn=self.game["turn"])

    def close_code(self):
        try:
            self.read(lambda frame: False)
        except ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else None

    def close(self):
        self.socket.close()


class Person:
    def __init__(self, site, token=None):
        self.site = site
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def get(self, path):
        return requests.get(self.site.url + path, headers=self.headers, timeout=PATIENCE)

    def post(self, path, body):
        return requests.post(
            self.site.url + path, json=body, headers=self.headers, timeout=PATIENCE
        )

    def open_room(self, game="trivia", *, public=False, accounts_only=False, **settings):
        body = {
            "game": game,
            "settings": settings,
            "public": public,
            "accounts_only": accounts_only,
        }
        reply = self.post("/api/v1/rooms", body)
        assert reply.status_code == 201, reply.text
        return reply.json()["code"]

    def connect(self, code, site=None):
        return Screen(site or self.site, f"/ws/rooms/{code}/", self.headers)

    def watch(self, code, site=None):
        screen = self.connect(code, site)
        screen.until(lambda state: True)
        return screen

    def join(self, code, site=None):
        screen = self.watch(code, site)
        screen.do("join")
        return screen


def guest(site, name):
    reply = Person(site).post("/api/v1/guests", {"name": name})
    assert reply.status_code == 201, reply.text
    return Person(site, reply.json()["access_token"])


def account(site, username=None):
    username = username or unique("user")
    body = {"username": username, "email": f"{username}@example.com", "password": PASSWORD}
    reply = Person(site).post("/_allauth/app/v1/auth/signup", body)
    assert reply.status_code == 200, reply.text
    return Person(site, reply.json()["meta"]["access_token"])


def unique(stem):
    """A username that no other test of the shared site has taken."""
    return stem + secrets.token_hex(3)


def room_of(site, *names, game="trivia", **settings):
    """A host who only watches, and a screen for each named guest, who has joined."""
    host = guest(site, "Host")
    code = host.open_room(game, **settings)
    return host.watch(code), *(guest(site, name).join(code) for name in names)


@functools.cache
def right_answers():
    files = (CHECKOUT / "games/quizzes/starter").glob("*.toml")
    questions = [q for file in files for q in tomllib.loads(file.read_text("utf-8"))["questions"]]
    return {question["text"]: question["right"] for question in questions}


def choice_for(question, right=True):
    key = right_answers()[question["text"]]
    return next(i for i, text in enumerate(question["choices"]) if (text == key) == right)
