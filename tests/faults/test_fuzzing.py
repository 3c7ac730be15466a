"""Whatever a client sends is acknowledged or refused: never a failure, never a dead socket."""

import json
from contextlib import suppress
from itertools import product

import pytest
import schemathesis
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from games.contract import GAMES, Refusal, Start
from games.live.sockets import frames as replies
from games.live.sockets import parsing
from games.live.sockets.frames import StateFrames
from games.poker.rules.commands import Sit
from games.rooms.commands import Close, Configure, Join, Kick, Look, Request, SetUpTeams
from games.rooms.engine import commit
from games.rooms.engine.replica import Replica
from games.rooms.opening import open_room
from tests.rooms.bench import log_in
from tests.support.programs import guest, room_of
from tests.support.site import Site

from .frames import filled_in, frames, seeded


@pytest.fixture(scope="module")
def shared_sites(tmp_path_factory):
    """In place of the usual one, whose limits would refuse most of this unread."""
    env = {"TRIVIASITE_RATE_LIMITS": "off", "TRIVIASITE_MAX_HOSTED_ROOMS": "10000"}
    with Site(tmp_path_factory.mktemp("fuzzed"), env) as site:
        yield lambda server: site


def opening(game, people):
    """What gets a game under way, so that moves reach its rules."""
    host, start = people[0], Request(Start(), people[0])
    if game != "poker":
        teams = Request(SetUpTeams("dealt" if GAMES[game].has_teams else "off"), host)
        return [teams, *(Request(Join(), login) for login in people), start]
    seated = (Request(Sit(seat), login) for seat, login in enumerate(people))
    return [Request(Configure({"min_players": 2}), host), *seated, start]


@pytest.mark.parametrize("game", GAMES)
def test_any_frame_is_parsed_or_refused_in_words(game):
    @seeded(examples=500)
    @given(frames(game))
    def check(frame):
        id = parsing.id_of(frame)
        try:
            parsing.command_in(filled_in(frame, 1))
        except Refusal as refusal:
            code = json.loads(replies.error(id, refusal, "en"))["code"]
        else:
            code = None
        assert code == "invalid" or (code is None and id)

    check()


@pytest.mark.parametrize("game", GAMES)
def test_any_frames_leave_a_room_that_a_fresh_process_loads_alike(db, game):
    people = [log_in(name, guest=False) for name in ("Ann", "Bob")]
    acknowledged = set()

    def send(code, replica, login, frame):
        id = parsing.id_of(frame)
        request = Request(parsing.command_in(frame), login, id)
        if refusal := commit.commit(code, replica, [request]).get(request):
            assert replies.error(id, refusal, "en")
        else:
            acknowledged.add(type(request.command))
            assert replies.ack(id, replica, login)
            assert StateFrames(replica).frame_for(login)

    @seeded(examples=15)
    @given(st.lists(frames(game, leaving_out=[Close]), min_size=10, max_size=15))
    def check(plan):
        with transaction.atomic():
            code, replica, fresh = open_room(people[0], GAMES[game], {}).code, Replica(), Replica()
            commit.commit(code, replica, opening(game, people))
            for frame, login in product(plan, people):
                player, team = max(replica.roster.by_id), max(replica.roster.teams, default=1)
                with suppress(Refusal):
                    send(code, replica, login, filled_in(frame, replica.state.turn, player, team))
            commit.commit(code, fresh, [Request(Look())])
            assert (fresh.broken, fresh.state) == (False, replica.state)
            transaction.set_rollback(True)

    check()
    assert acknowledged & set(GAMES[game].command_types), "Nothing got as far as the rules."


@pytest.mark.parametrize("game", GAMES)
def test_a_socket_answers_every_frame_and_stays_open(site, game):
    host, *players = room_of(site, "Ann", "Bob", game=game)
    player = players[0].until(lambda state: state["you"])["you"]["player"]
    host.send("start")

    # Closing the room and kicking are meant to end sockets.
    @seeded(examples=120)
    @given(frames(game, leaving_out=[Close, Kick]))
    def check(frame):
        for screen in (host, *players):
            text = filled_in(frame, screen.game["turn"], player, screen.state["team"])
            screen.socket.send(text.encode(errors="replace").decode())
            reply = screen.read(lambda frame: frame["type"] in ("ack", "error"))
            assert reply.get("code") not in ("server_error", "retry")

    check()
    assert not host.until(bool)["room"]["broken"]


@pytest.mark.parametrize("with_token", [True, False])
def test_no_request_to_the_api_fails(site, with_token):
    host = guest(site, "Host")
    codes = [host.open_room(game) for game in GAMES]
    api = schemathesis.openapi.from_url(f"{site.url}/api/v1/openapi.json")
    served = set()

    for operation in (result.ok() for result in api.get_all_operations()):
        cases = st.one_of([operation.as_strategy(mode) for mode in schemathesis.GenerationMode])

        @seeded(examples=20)
        @given(cases, st.sampled_from([*codes, None]), st.sampled_from([*GAMES, None]))
        def check(case, code, game):
            # Left to itself it would never guess a room or a game.
            if code and "code" in (case.path_parameters or {}):
                case.path_parameters["code"] = code
            if game and isinstance(case.body, dict) and "game" in case.body:
                case.body["game"] = game
            reply = case.call(headers=host.headers if with_token else {}, allow_redirects=False)
            assert reply.status_code < 500, case.as_curl_command()
            if reply.status_code < 300:
                served.add(case.operation.label)

        check()
    assert "GET /api/v1/rooms/{code}" in served
    assert ("POST /api/v1/rooms" in served) == with_token
