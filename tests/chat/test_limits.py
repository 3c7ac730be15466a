from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.chat import commit, reading
from games.chat.commands import ReportMessage, Say
from games.rooms.commands import Connection, Join

pytestmark = pytest.mark.usefixtures("limited")


def test_a_user_has_five_messages_in_five_seconds(room):
    refusals = [room.refusal("Ann", Say("hi")) for _ in range(6)]
    assert refusals == [None] * 5 + ["rate_limited: Too fast: at most 5 messages in 5 s. Wait 5 s."]
    room.say("Bob", "hi")
    room.wait(5).say("Ann", "hi")


def test_a_room_larger_than_a_seconds_deliveries_still_chats_at_that_rate(room, settings):
    settings.CHAT_DELIVERIES_PER_SECOND = 2  # Four people are here.
    room.say("Ann", "one")
    room.wait(1)
    for _ in range(6):
        assert "at most 2 messages a second" in room.refusal("Bob", Say("two"))
    room.wait(1).say("Bob", "two")


def test_reports_are_limited(room, settings):
    settings.CHAT_COMPLAINTS_PER_MINUTE = 1
    room.chat("Bob", ReportMessage(room.say("Ann", "one")))
    assert "at most 1 blocks and reports" in room.refusal(
        "Bob", ReportMessage(room.say("Ann", "2"))
    )


def test_a_thousand_talking_at_once_cost_a_few_queries_and_touch_nothing_that_answers_need(room):
    crowd = [f"Player {number}" for number in range(996)]
    room.commit(
        *(room.request(None, Connection(uuid4(), room.login(w).user_id, True)) for w in crowd)
    )
    room.commit(*(room.request(who, Join()) for who in crowd))
    room.switch(enabled=True)
    readers = [reading.Reader(login) for login in room.people.values()]
    greeting = reading.read(room.code, None, [], readers)

    def all_talk():
        requests = [room.request(who, Say("hi"), uuid4().hex) for who in room.people]
        with CaptureQueriesContext(connection) as queries:
            refusals = commit.commit(room.code, requests)
        return len(requests) - len(refusals), [query["sql"] for query in queries]

    accepted, queries = all_talk()
    assert (len(readers), accepted) == (1000, 2)
    assert len(queries) <= 15
    [begin] = [at for at, sql in enumerate(queries) if sql.startswith("SAVEPOINT")]
    # Its own row, the receipts, two messages, their receipts and its own row again.
    assert len(queries[begin + 1 : -1]) == 6
    assert not any("rooms_room" in sql or "rooms_member" in sql for sql in queries[begin:])
    assert not any(" FOR " in sql for sql in queries[:begin])

    accepted, queries = all_talk()
    assert accepted == 0
    assert all(sql.startswith("SELECT") for sql in queries)

    with CaptureQueriesContext(connection) as queries:
        news = reading.read(room.code, greeting.mark, readers, [])
    frames = [frame for frames in news.outbox.values() for frame in frames]
    assert (len(queries), len(frames), len(set(map(id, frames)))) == (3, 2000, 4)
