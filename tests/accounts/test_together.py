import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from accounts.connections import Batched
from tests.support import wait_until


@pytest.fixture
def crowd():
    """Has 1 to 5 arrive while 0 is being served. Returns the batches and each caller's outcome."""

    def arrive(work):
        batches, all_here = [], threading.Event()

        def slowly(items):
            batches.append(sorted(items))
            assert all_here.wait(30)
            return work(items)

        together = Batched(slowly)
        with ThreadPoolExecutor(6) as threads:
            first = threads.submit(together, 0)
            wait_until(lambda: batches)
            others = [threads.submit(together, number) for number in range(1, 6)]
            wait_until(lambda: len(together._waiting) == 5)
            all_here.set()
        return batches, [first, *others]

    return arrive


def test_those_who_wait_are_served_in_one_go_and_each_gets_their_own_result(crowd):
    batches, outcomes = crowd(lambda items: [-item for item in items])
    assert batches == [[0], [1, 2, 3, 4, 5]]
    assert [outcome.result() for outcome in outcomes] == [0, -1, -2, -3, -4, -5]


def test_a_failure_reaches_all_who_shared_it_and_nobody_else(crowd):
    _, (first, *others) = crowd(lambda items: [1 / (len(items) - 5)] * len(items))
    assert first.result() == -0.25
    assert all(isinstance(other.exception(), ZeroDivisionError) for other in others)
