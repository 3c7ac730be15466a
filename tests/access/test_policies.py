"""The table of routes again, where an operator's settings change who is admitted."""

import json

import pytest

from tests.support.site import Site

from .test_routes import (
    ACCOUNTS,
    AUTHOR,
    IN_CONTROL,
    IN_THE_ROOM,
    LEARNER,
    NAMED,
    OFFICE,
    TABLE,
    Entry,
    admitted_to,
    get,
    in_rooms,
    post,
    under,
)

pytestmark = pytest.mark.once

RANKINGS = ["/stats/", "/stats/rankings/sos/person/stamp", "/api/v1/stats/rankings/sos/person"]
PROFILE = ["/stats/players/{host}/", *under("/api/v1/stats/players/{host}", "", "/results")]
PUBLIC_GAME = ["/stats/results/{public_round}/", "/api/v1/stats/results/{public_round}"]
HOSTING = ["/api/v1/rooms", "/host"]
AUTHORING = ["/quizzes/", "/api/v1/quizzes", "/groups/", "/assignments/"]


def routes_of(*prefixes):
    return [each._replace(admitted=set()) for each in TABLE if each.path.startswith(prefixes)]


# For each site: its settings, and its table.
SITES = {
    "school": (
        {"GUESTS": "off", "REGISTRATION": "closed", "HOSTING": "approved"}
        | {"STATISTICS": "private", "GAMES": "trivia, sos"},
        [
            *get(set(), "/accounts/signup/", *RANKINGS, "/league/secret"),
            *post(IN_CONTROL, *HOSTING, "/quizzes/upload/picture"),
            *get(IN_CONTROL, *AUTHORING),
            *get(AUTHOR, *PROFILE),
            *get(IN_CONTROL | {"account"}, *PUBLIC_GAME),
            *get({"member", "host", "superuser"}, "/stats/results/{private_round}/", names=True),
            *in_rooms(OFFICE | LEARNER, OFFICE, "/r/{ROOM}", "/api/v1/rooms/{ROOM}"),
            *in_rooms(OFFICE | LEARNER, OFFICE, "/ws/rooms/{ROOM}/", method="SOCKET"),
            Entry("SOCKET", "/ws/rooms/", ACCOUNTS | LEARNER),
            Entry("SOCKET", "/ws/chat/", ACCOUNTS, names=True),
            Entry("SOCKET", "/ws/rooms/{lesson}/", IN_CONTROL | LEARNER, names=True),
            *routes_of("/poker/", "/chips/", "/api/v1/me/top-up"),
            *get(set(), "/r/{table}", "/api/v1/rooms/{table}"),
            Entry("SOCKET", "/ws/rooms/{table}/", set()),
        ],
    ),
    "club": (
        {"HOSTING": "accounts", "STATISTICS": "members", "GAMES": "sos,poker"},
        [
            *get(ACCOUNTS, *RANKINGS, *PROFILE, *PUBLIC_GAME),
            *get(IN_THE_ROOM, "{replay}", names=True),
            *get(NAMED, "/api/v1/me/stats"),
            *post(ACCOUNTS, *HOSTING),
            *get(set(), "/r/{private}", "/stats/rankings/trivia/classic/"),
            *routes_of(*under("/", "quizzes", "groups", "assignments", "a/", "p/", "league")),
            *routes_of(*under("/api/v1/", "quizzes", "groups", "assignments", "attempts", "pass")),
        ],
    ),
}


@pytest.mark.parametrize("name", SITES)
def test_each_rule_holds_on_pages_the_api_and_sockets(tmp_path, name):
    variables, table = SITES[name]
    site = Site(tmp_path, env={"TRIVIASITE_RATE_LIMITS": "off"})
    script = "from tests.access.world import plant; plant()"
    sessions, parts = json.loads(site.manage("shell", "-v0", "-c", script).stdout)
    site.env |= {f"TRIVIASITE_{key}": value for key, value in variables.items()}
    with site:
        found = {each[:2]: admitted_to(each, site, sessions, parts) for each in table}
    assert found == {each[:2]: each.admitted for each in table}
