"""Every route against every kind of viewer. A route that is not in the table fails."""

import json
import re
from typing import NamedTuple

import pytest
import requests
from django.conf import settings
from django.contrib import admin
from django.urls import get_resolver, resolve, reverse

from games.chat import consumers
from games.live.sockets import routing
from tests.browser.test_accessibility import routes
from tests.support.programs import PATIENCE, Screen
from tests.support.site import Site

from .world import NAMES, VIEWERS

pytestmark = pytest.mark.once

ANYONE = {"stranger", *VIEWERS}
NAMED = set(VIEWERS)
ACCOUNTS = NAMED - {"guest", "pupil", "classmate"}
# Whoever has a room's code may watch it, so that a projector needs no login.
WITH_THE_CODE = ANYONE - {"kicked"}
OFFICE = ACCOUNTS - {"kicked"}
IN_CONTROL = {"host", "superuser"}
IN_THE_OFFICE = IN_CONTROL | {"member"}
IN_THE_ROOM = IN_THE_OFFICE | {"pupil"}
AUTHOR = {"host"}
LEARNER = {"classmate"}
# These take a token, and no cookie.
NO_COOKIE = set()


class Entry(NamedTuple):
    method: str
    path: str
    admitted: set[str]
    # Whether those who are admitted may be told the names of people who only play in private.
    names: bool = False


def get(admitted, *paths, names=False):
    return [Entry("GET", path, admitted, names) for path in paths]


def post(admitted, *paths):
    return [Entry("POST", path, admitted) for path in paths]


def in_rooms(private, office, *paths, method="GET"):
    """Each path in a private room, and in one for accounts only."""
    doors = {"private": private, "office": office}
    return [
        Entry(method, path.replace("ROOM", room), admitted, names=True)
        for path in paths
        for room, admitted in doors.items()
    ]


def under(prefix, *ends):
    return [prefix + end for end in ends]


# In order, and those that destroy something come last.
TABLE = [
    *get(ANYONE, "/", "/host", "/join?code={private}", "/favicon.ico", "/healthz", "/chips/"),
    *get(ANYONE, f"/en/words-{settings.STATIC_VERSION}.js", "/api/v1/openapi.json"),
    *get(ANYONE, f"{settings.STATIC_URL}icon.svg", "/logo", "/about/", "/manual/index.md"),
    # This site has no provider. `tests/accounts/test_sso.py` has one.
    *get(set(), *under("/accounts/oidc/sso/login/", "", "callback/")),
    *get(set(), "/api/v1/"),
    *get({"superuser"}, "/metrics"),
    *post(ANYONE, "/language/", "/play", "/quizzes/sample", "/api/v1/guests"),
    # Accounts
    *get(ANYONE, *under("/accounts/", "login/", "signup/", "logout/", "inactive/")),
    *get(ANYONE, *under("/accounts/password/reset/", "", "done/", "key/done/", "key/1-stale/")),
    *get(NAMED, *under("/accounts/", "", "guest/", "data/", "delete/"), "/api/v1/me"),
    *get(NAMED, "/accounts/data/download/", names=True),
    *get(ACCOUNTS, "/accounts/password/change/"),
    *post(ACCOUNTS, "/api/v1/me/top-up"),
    *get(ANYONE, "/_allauth/app/v1/config"),
    *post(ANYONE, *under("/_allauth/app/v1/", "auth/signup", "auth/login", "tokens/refresh")),
    *post(ANYONE, *under("/_allauth/app/v1/auth/password/", "request", "reset")),
    *get(NO_COOKIE, "/_allauth/app/v1/auth/session"),
    *post(NO_COOKIE, "/_allauth/app/v1/account/password/change"),
    # Rooms
    *post(NAMED - LEARNER, "/api/v1/rooms"),
    *post(NAMED, "/api/v1/quick-match"),
    *in_rooms(WITH_THE_CODE, OFFICE, "/r/{ROOM}", "/r/{ROOM}/screen"),
    *in_rooms(WITH_THE_CODE, OFFICE, "/ws/rooms/{ROOM}/", method="SOCKET"),
    *in_rooms(
        WITH_THE_CODE,
        OFFICE,
        *under(
            "/api/v1/rooms/{ROOM}",
            "",
            "/board",
            "/sheet",
            "/decor/{picture}",
            "/pictures/{picture}",
            "/clips/{clip}",
        ),
    ),
    *in_rooms(
        IN_CONTROL,
        IN_CONTROL,
        *under("/api/v1/rooms/{ROOM}/", "typed", "scoresheet", "marking", "script"),
    ),
    *in_rooms(AUTHOR, AUTHOR, "/r/{ROOM}/invite"),
    *get(ANYONE, "/r/{private}/cohost"),
    # These hold only the room's link.
    *get(ANYONE, "/r/{private}/", "/r/{private}/qr.svg"),
    *get(ACCOUNTS, "/r/{office}/qr.svg"),
    Entry("SOCKET", "/ws/rooms/", ANYONE),
    Entry("SOCKET", "/ws/chat/", NAMED - LEARNER, names=True),
    Entry("SOCKET", "/ws/nowhere/", set()),
    # Results
    *in_rooms(IN_CONTROL, IN_CONTROL, "/r/{ROOM}/report", "/r/{ROOM}/report/"),
    *in_rooms(
        IN_CONTROL,
        IN_CONTROL,
        *under("/api/v1/rooms/{ROOM}/", "report.csv", "report.xlsx", "answers.csv"),
    ),
    *in_rooms(
        IN_THE_ROOM,
        IN_THE_OFFICE,
        "/stats/results/{ROOM_round}/",
        "/api/v1/stats/results/{ROOM_round}",
        "/stats/rooms/{ROOM_id}/latest/",
    ),
    *get(IN_THE_ROOM, "{replay}", names=True),
    *get(
        {"pupil"},
        "/stats/players/{pupil}/",
        *under("/api/v1/stats/players/{pupil}", "", "/results"),
    ),
    *get({"member"}, "/stats/players/{member}/"),
    *get(ANYONE, "/stats/", *under("/stats/rankings/poker/table/", "", "stamp")),
    *get(ANYONE, "/api/v1/stats/rankings/poker/table", "/poker/hands/"),
    *get(NAMED, "/reports/", "/stats/me/", "/api/v1/me/stats", "/api/v1/me/results"),
    *get({"host", "member"}, *under("/poker/hands/{hand}", "", ".phh"), names=True),
    *get(ANYONE, "/poker/hands.phhs", names=True),
    # Groups
    *get(IN_CONTROL | LEARNER, *under("/r/{lesson}", "", "/screen"), names=True),
    *get(IN_CONTROL | LEARNER, *under("/api/v1/rooms/{lesson}", "", "/board"), names=True),
    Entry("SOCKET", "/ws/rooms/{lesson}/", IN_CONTROL | LEARNER, names=True),
    *get(ACCOUNTS, "/groups/", "/groups/join/secret"),
    *get(ANYONE, "/league/secret", f"/p/{'B' * 16}", names=True),
    *get(AUTHOR | LEARNER, *under("/groups/{group}/", "", "members/{listed}"), names=True),
    *get(
        AUTHOR,
        *under("/groups/{group}/", "members", "cards", "hardest", "table", "settings"),
        *under("/groups/{group}/games", "", "/{lesson}"),
        *under("/api/v1/groups/{group}", "", "/results.csv", "/results.xlsx"),
        names=True,
    ),
    *post(AUTHOR, *under("/groups/{group}/", "host", "members/{listed}/change")),
    *get(set(), "/stats/results/{lesson_round}/", "/api/v1/stats/results/{homework_round}"),
    *post(ANYONE, "/api/v1/passes"),
    # These read their body before they ask whose it is, which `tests/groups` tries.
    *post(NAMED, *under("/api/v1/", "groups", "groups/{group}/members", "assignments")),
    *post(NAMED, "/api/v1/assignments/{homework}/marks"),
    *post(NAMED, *under("/api/v1/attempts/{attempt}/", "answers", "practice")),
    # Assignments
    *get(ANYONE, *under("/a/{homework}", "", "/retry")),
    *post(LEARNER, "/api/v1/assignments/{homework}/attempts"),
    *get(LEARNER, *under("/api/v1/assignments/{homework}/", "pictures/{picture}", "clips/{clip}")),
    *get(ACCOUNTS, *under("/assignments/", "", "new")),
    *get(
        AUTHOR,
        *under("/assignments/{homework}/", "", "report", "questions/1"),
        *under("/api/v1/assignments/{homework}/", "marking", "report.csv", "report.xlsx"),
        "/api/v1/assignments/{homework}/answers.csv",
        names=True,
    ),
    Entry("DELETE", "/api/v1/assignments/NOSUCH", set()),
    *post(AUTHOR, "/assignments/{homework}/delete"),
    # Quizzes
    *get(ACCOUNTS, *under("/quizzes/", "", "template.xlsx", "import")),
    *post(ACCOUNTS, *under("/quizzes/upload/", "questions", "picture", "clip")),
    *get(ACCOUNTS, "/api/v1/quizzes"),
    *post(ACCOUNTS, "/api/v1/quizzes"),
    *get(AUTHOR, "/api/v1/quizzes/{quiz}"),
    *post(AUTHOR, *under("/quizzes/import/{upload}/", "0", "columns")),
    *get(
        AUTHOR, "/quizzes/import/{upload}", "/quizzes/pictures/{picture}", "/quizzes/clips/{clip}"
    ),
    *get(ACCOUNTS, "/quizzes/shared/secret"),
    *get(AUTHOR, *under("/quizzes/{quiz}/", "", "export.xlsx", "export.zip", "bank", "preview")),
    *get(AUTHOR, *under("/quizzes/{quiz}/", "rounds", "print")),
    *get(AUTHOR, *under("/quizzes/{quiz}/questions/", "new", "{question}")),
    *post(AUTHOR, *under("/quizzes/{quiz}/questions/{question}/", "move", "duplicate", "delete")),
    *post(AUTHOR, *under("/quizzes/{quiz}/", "host", "bank/round", "share", "duplicate", "delete")),
    # Admin, by each model's list
    *get({"clerk", "superuser"}, "/admin/", names=True),
    *get(
        {"superuser"},
        *(
            reverse(f"admin:{each._meta.app_label}_{each._meta.model_name}_changelist")
            for each in admin.site._registry
        ),
        names=True,
    ),
    *get(IN_CONTROL, "/r/{office}/report/delete"),
    Entry("DELETE", "/api/v1/rooms/NOSUCH/report", set()),
    *post(ANYONE, "/hand-over"),
]
SOCKETS = [*consumers.urlpatterns, *routing.urlpatterns]
CSRF = "a" * 32


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("access"), env={"TRIVIASITE_RATE_LIMITS": "off"})
    script = "from tests.access.world import plant; plant()"
    sessions, parts = json.loads(site.manage("shell", "-v0", "-c", script).stdout)
    with site:
        yield site, sessions, parts


def visit(site, method, path, session):
    """Whether the viewer got past the door, and all that they were sent."""
    cookie = f"csrftoken={CSRF}" + (f"; sessionid={session}" if session else "")
    headers = {"Cookie": cookie, "Origin": site.url, "X-CSRFToken": CSRF}
    if method == "SOCKET":
        screen = Screen(site, path, headers)
        frame = screen.read(lambda frame: True)
        screen.close()
        return frame["type"] != "error", json.dumps(frame)
    # Only /play reads it. Other routes may call it invalid, which they do only past their door.
    body = {"variant": "trivia-classic"} if method == "POST" else None
    if path == "/api/v1/rooms":
        body = json.dumps({"game": "sos"})
    options = {"headers": headers, "data": body, "allow_redirects": False, "timeout": PATIENCE}
    reply = requests.request(method, site.url + path, **options)
    assert reply.status_code < 500
    assert reply.status_code != 405
    sent_to_log_in = re.search("/login/|/signup/", reply.headers.get("Location", ""))
    return reply.status_code not in (401, 403, 404) and not sent_to_log_in, reply.text


def admitted_to(entry, site, sessions, parts):
    admitted = set()
    # Those who should be refused go first, while there is still something to be refused.
    for who in sorted(ANYONE, key=lambda who: (who in entry.admitted, who)):
        got_in, text = visit(site, entry.method, entry.path.format(**parts), sessions.get(who))
        admitted |= {who} if got_in else set()
        told = [name for owner, name in NAMES.items() if name in text and owner != who]
        assert not told or (got_in and entry.names), f"{who} was told of {told}"
    return admitted


@pytest.mark.parametrize("entry", TABLE, ids=lambda entry: f"{entry.method} {entry.path}")
def test_a_route_admits_only_its_own_and_names_nobody_to_the_others(world, entry):
    assert admitted_to(entry, *world) == entry.admitted


def test_every_route_is_in_the_table(world):
    *_, parts = world
    paths = [entry.path.format(**parts).partition("?")[0] for entry in TABLE]
    sockets = [path[1:] for path in paths if path.startswith("/ws/")]
    tried = {resolve(path).route for path in paths if not path.startswith("/ws/")}
    missing = set(routes(get_resolver().url_patterns)) - tried
    assert [route for route in missing if not route.startswith("admin/")] == []
    reached = {next(each for each in SOCKETS if each.resolve(path)) for path in sockets}
    assert reached == set(SOCKETS)
