"""No long-lived task dies, hangs or keeps quiet, whatever is raised in it."""

import asyncio
import concurrent.futures

import pytest
from django.db import InternalError

from games.contract import Refusal
from games.rooms.commands import Look, Request, Tick
from games.rooms.engine import commit, queue
from games.rooms.engine.tasks import repeat, spawn
from games.worker import loop
from games.worker.jobs import Job

pytestmark = pytest.mark.once

ERRORS = [
    InternalError,
    StopIteration,
    SystemExit,
    asyncio.CancelledError,
    concurrent.futures.CancelledError,
]
whatever_is_raised = pytest.mark.parametrize("error", ERRORS)


def run(scenario):
    return asyncio.run(asyncio.wait_for(scenario, 20))


def raising(error):
    def fail(*args):
        raise error

    return fail


def ask(room, command):
    return queue.ask(room.code, Request(command), lambda replica: replica.version)


@whatever_is_raised
@pytest.mark.parametrize("in_a_thread", [False, True])
def test_repeated_work_is_logged_and_tried_again_until_it_is_cancelled(
    db, error, in_a_thread, caplog
):
    async def scenario():
        steps = asyncio.Queue()

        async def step():
            steps.put_nowait(None)
            await loop._run(Job(raising(error), every=0)) if in_a_thread else raising(error)()

        task = spawn(repeat(step, every=0))
        for _ in range(2):
            await steps.get()
        task.cancel()
        await asyncio.wait([task])

    run(scenario())
    assert error.__name__ in caplog.text


def test_a_task_that_nobody_awaits_says_that_it_failed(caplog):
    async def doomed():
        raise ZeroDivisionError

    async def scenario():
        await asyncio.wait([task := spawn(doomed())])
        assert "A task failed" in caplog.text
        return task

    run(scenario())


@whatever_is_raised
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("failing", "refusal"),
    [
        ([(commit, "commit"), (commit, "set_aside")], "server_error"),
        ([(queue, "_measure")], "retry"),
    ],
)
def test_a_rooms_queue_answers_and_goes_on_drawing(
    room, monkeypatch, caplog, error, failing, refusal
):
    monkeypatch.setattr(queue, "REST_SECONDS", 0)

    async def scenario():
        drawn = asyncio.Queue()
        queue.queue_for(room.code).watcher = drawn.put_nowait
        with monkeypatch.context() as patch:
            for module, name in failing:
                patch.setattr(module, name, raising(error))
            with pytest.raises(Refusal, match=refusal):
                await ask(room, Tick())
        await ask(room, Look())
        await drawn.get()

    run(scenario())
    assert error.__name__ in caplog.text
    assert f"room {room.code}" in caplog.text
