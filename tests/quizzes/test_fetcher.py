import gzip
import json
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
import requests
from django.db import connection

from games.quizzes import bank
from games.quizzes.models import Order, Question
from games.quizzes.opentdb import client, turns
from games.quizzes.opentdb.fetcher import Fetcher
from games.worker.jobs import JOBS
from tests.support.opentdb import Reply, invent, refusal

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def work(opentdb, clock):
    """Steps one worker once a second."""
    fetcher = Fetcher()

    def work(seconds=1):
        for _ in range(seconds):
            fetcher.step()
            clock.advance(1)

    return work


@pytest.fixture
def started(work, opentdb):
    """The start-up fetch is over, the token is in hand and the next turn is due."""
    work(10)
    opentdb.requests.clear()
    fetched().delete()


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.INFO, "games")
    return caplog


def fetched(**filters):
    return Question.objects.filter(source="opentdb", **filters)


def asked(opentdb, name):
    return [params.get(name) for params in opentdb.fetches]


def gaps(opentdb):
    return [later.at - earlier.at for earlier, later in pairwise(opentdb.requests)]


def test_the_worker_is_given_the_job():
    assert Fetcher.step in [getattr(job.run, "__func__", None) for job in JOBS]


def test_nothing_happens_when_fetching_is_off(django_assert_num_queries):
    with django_assert_num_queries(0):
        bank.order_questions(9, "easy")
        Fetcher().step()


def test_the_very_first_request_brings_questions(work, opentdb):
    work()
    assert opentdb.fetches == [{"amount": "50", "type": "multiple"}]
    assert fetched(text__startswith='What is "stand-in"').count() == 50


def test_an_idle_worker_gets_a_token_and_then_keeps_quiet(work, opentdb):
    work(60)
    assert [request.path for request in opentdb.requests] == ["/api.php", "/api_token.php"]


def test_a_room_goes_ahead_of_the_start_up_fetch(work, opentdb):
    bank.stock_up()
    bank.order_questions(11, "hard")
    work()
    assert fetched(category=11, difficulty="hard").count() == 50
    work(5)
    assert asked(opentdb, "category") == ["11", None]


def test_rooms_that_want_the_same_filter_share_one_fetch(started, work, opentdb):
    for _ in range(3):
        bank.order_questions(None, "hard")
    assert Order.objects.count() == 1
    work(30)
    assert asked(opentdb, "difficulty") == ["hard"]


def test_workers_share_the_token_and_so_get_no_repeats(started, work, opentdb):
    bank.order_questions(None, None)
    work(5)
    Fetcher().step()
    assert asked(opentdb, "token") == 2 * list(opentdb.tokens)
    assert fetched().count() == 100


def test_a_busy_worker_still_gets_a_token_and_keeps_to_the_rate_limit(work, opentdb):
    for category in range(9, 15):
        bank.order_questions(category, None)
    work(60)
    assert [bool(token) for token in asked(opentdb, "token")] == 3 * [False] + 4 * [True]
    assert gaps(opentdb) == 7 * [5]


def test_workers_that_wake_together_make_one_request(opentdb):
    together = threading.Barrier(4)

    def step(_):
        together.wait()
        try:
            Fetcher().step()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(step, range(4)))
    assert len(opentdb.requests) == 1


def test_the_turn_of_a_worker_that_died_passes_on(work, opentdb):
    turns.claim(turns.shared_supplier())
    work(31)
    assert [request.at for request in opentdb.requests] == [30]


def test_fetching_goes_on_after_the_clock_is_set_back(started, work, opentdb, clock):
    clock.advance(-86_400)
    bank.order_questions(11, None)
    work()
    assert fetched().count() == 50


def test_no_database_connection_is_held_during_a_request(work, monkeypatch):
    held, get = [], requests.get

    def watched_get(*args, **kwargs):
        held.append(connection.connection)
        return get(*args, **kwargs)

    monkeypatch.setattr(requests, "get", watched_get)
    work(6)
    assert held == [None, None]


def test_a_small_shelf_is_asked_for_fewer_without_a_token(work, opentdb):
    opentdb.rows = invent(6, 30, "hard")
    bank.order_questions(30, "hard")
    work(11)
    assert asked(opentdb, "amount") == ["50", "10", "5"]
    assert fetched().count() == 5


def test_the_next_fetch_starts_from_the_amount_that_worked(started, work, opentdb):
    opentdb.rows = invent(25, 30)
    for _ in range(2):
        bank.order_questions(30, None)
        work(30)
    assert asked(opentdb, "amount") == ["50", "10", "10"]
    assert fetched().count() == 20


def test_an_empty_shelf_rests_for_an_hour_and_causes_no_loop(started, work, opentdb, clock):
    opentdb.rows = []
    for _ in range(3):
        bank.order_questions(30, None)
        work(30)
    assert asked(opentdb, "amount") == ["50", "10", "5", "2", "1"]
    assert len(opentdb.requests) == 5

    clock.advance(3600)
    opentdb.rows = invent(50, 30)
    bank.order_questions(30, None)
    work()
    assert fetched().count() == 50
    assert "token" not in opentdb.fetches[-1]


@pytest.mark.parametrize("reply", [refusal(4), Reply(status=500)])
def test_a_filter_in_trouble_does_not_hold_up_the_others(started, work, opentdb, clock, reply):
    opentdb.scripted.append(reply)
    bank.order_questions(30, None)
    bank.order_questions(11, None)
    clock.advance(1)
    work(30)
    assert asked(opentdb, "category") == ["30", "11", "30"]


def test_a_filter_that_keeps_failing_gives_way_to_the_start_up_fetch(work, opentdb):
    opentdb.scripted += 3 * [Reply(status=500)]
    bank.order_questions(30, None)
    work(40)
    assert asked(opentdb, "category") == ["30", "30", "30", None]


@pytest.mark.parametrize("code", [2, 3])
def test_a_request_refused_as_invalid_is_not_repeated(work, opentdb, log, code):
    opentdb.scripted.append(refusal(code))
    work(30)
    assert len(opentdb.requests) == 1
    assert f"response code {code}" in log.text


def test_a_token_that_the_service_forgot_is_replaced(started, work, opentdb):
    [forgotten] = opentdb.tokens
    opentdb.tokens.clear()
    bank.order_questions(11, None)
    work(15)
    assert asked(opentdb, "token") == [forgotten, None]
    assert (fetched().count(), len(opentdb.tokens)) == (50, 1)


def test_no_turn_is_wasted_on_a_token_idle_for_six_hours(started, work, opentdb, clock):
    clock.advance(6 * 3600)
    bank.order_questions(11, None)
    work()
    assert asked(opentdb, "token") == [None]


def test_questions_still_come_when_no_token_does(work, opentdb):
    work()
    opentdb.scripted.append(refusal(2))
    work(30)
    bank.order_questions(11, "hard")
    work()
    assert fetched(category=11, difficulty="hard").count() == 50


FAILURES = {
    "HTTP 429": refusal(5),
    "rate limited": Reply({"response_code": 5, "result": []}),
    "HTTP 503": Reply(b"<h1>Down</h1>", status=503),
    "HTTP 302": Reply(status=302, headers={"Location": "/api.php"}),
    "not JSON": Reply(b"<html>Back soon</html>"),
    "is not JSON": Reply(b"[" * 100_000),
    "unknown shape": Reply([1, 2]),
    "an unknown shape": Reply({"response_code": 9, "results": []}),
    "no results": Reply({"response_code": 0}),
    "too large": Reply(b" " * 2_000_000),
    "is too large": Reply(gzip.compress(b" " * 2_000_000), headers={"Content-Encoding": "gzip"}),
    "DecodeError": Reply(b"plain", headers={"Content-Encoding": "gzip"}),
    "ProtocolError": Reply(b"{", headers={"Content-Length": 100}),
    "ReadTimeout": Reply(delay=60),
    "too slow": Reply(b" " * 10_000, drip=0.01),
}


@pytest.mark.parametrize("reason", FAILURES)
def test_a_failed_request_is_logged_and_tried_again(started, work, opentdb, log, reason):
    [token] = opentdb.tokens
    opentdb.scripted.append(FAILURES[reason])
    bank.order_questions(11, None)
    with pytest.MonkeyPatch.context() as impatient:
        if reason in ("ReadTimeout", "too slow"):
            impatient.setattr(client, "SILENCE_SECONDS", 0.5)
            impatient.setattr(client, "TOTAL_SECONDS", 0.1)
        work()
    work(5)
    assert fetched().count() == 50
    assert reason in log.text
    assert token not in log.text


def test_a_compressed_reply_is_read(work, opentdb):
    packed = gzip.compress(json.dumps({"response_code": 0, "results": invent(50)}).encode())
    opentdb.scripted.append(Reply(packed, headers={"Content-Encoding": "gzip"}))
    work()
    assert fetched().count() == 50


def test_an_outage_is_met_with_longer_pauses_and_two_log_lines(work, opentdb, log):
    opentdb.scripted += 6 * [Reply(status=503)]
    work(201)
    assert gaps(opentdb) == [5, 10, 20, 40, 60, 60, 5]
    assert [record.levelname for record in log.records] == ["WARNING", "INFO"]


def test_being_offline_is_logged_once_and_without_the_token(started, work, opentdb, log):
    opentdb.close()
    bank.order_questions(11, None)
    work(60)
    assert log.messages == [
        "Open Trivia DB is unavailable (ConnectionError). Rounds use stored questions."
    ]


def test_a_later_fetch_neither_undoes_nor_doubles_what_staff_changed(work, opentdb):
    opentdb.scripted += 2 * [Reply({"response_code": 0, "results": 2 * invent(1)})]
    work()
    fetched().update(text="Reworded?", retired=True)
    bank.order_questions(9, None)
    work(5)
    assert len(opentdb.fetches) == 2
    assert list(fetched().values_list("text", "retired")) == [("Reworded?", True)]
