import asyncio

import pytest

from games.chat import feed
from games.chat.commands import Say
from games.live.sockets.screen import Screen
from games.rooms.engine.tasks import writers


@pytest.mark.django_db(transaction=True)
def test_a_message_goes_to_a_crowd_a_few_screens_at_a_time_and_needs_no_writer(room, monkeypatch):
    monkeypatch.delattr(writers, "_executor")
    request, login = room.request("Ann", Say("hi")), room.login("Bob")

    async def deliveries_at_each_turn_of_the_loop():
        chat, screens = feed.Feed(room.code), [Screen() for _ in range(1000)]
        for screen in screens:
            screen.login = login
            chat.add(screen)
        await asyncio.gather(*(screen.next_frame() for screen in screens))
        waiting = {asyncio.create_task(screen.next_frame()) for screen in screens}
        chat.submit(request, lambda refusal: None)
        counts = []
        while waiting:
            served, waiting = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
            counts.append(len(served))
        return counts

    counts = asyncio.run(asyncio.wait_for(deliveries_at_each_turn_of_the_loop(), 30))
    assert sum(counts) == 1000
    # A slow machine may let a second helping through before this test has looked.
    assert max(counts) <= 3 * feed.SCREENS_AT_ONCE
