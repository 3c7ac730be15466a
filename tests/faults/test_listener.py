"""A process that has gone deaf to hints, with Redis up, notices and subscribes afresh."""

import asyncio
import os
from urllib.parse import urlsplit

import pytest
from channels.layers import get_channel_layer

from games.live.sockets.listener import Listener
from games.rooms.engine import broadcast

pytestmark = pytest.mark.cluster


async def ends_on_a_time_out(*args, **options):
    raise TimeoutError


async def stays_silent(*args, **options):
    await asyncio.Event().wait()


@pytest.mark.parametrize("receiving", [ends_on_a_time_out, stays_silent])
def test_a_listener_that_has_gone_deaf_hears_again(receiving):
    async def scenario():
        heard = asyncio.Queue()
        listener = Listener(lambda: {broadcast.LOGINS_GROUP}, heard.put_nowait)
        await listener.sync()
        [shard] = get_channel_layer()._shards
        shard._pubsub.get_message = receiving
        await asyncio.wait([shard._receive_task], timeout=0.2)

        hearing = asyncio.create_task(heard.get())
        while not hearing.done():
            await listener.check()
            await broadcast.login_changed(7)
            await asyncio.wait([hearing], timeout=0.2)
        listener.stop()
        return hearing.result()

    assert asyncio.run(asyncio.wait_for(scenario(), 20))["user_id"] == 7


def test_the_log_says_why_redis_refuses_the_listener(settings, caplog):
    no_such_database = urlsplit(os.environ["REDIS_URL"])._replace(path="/999").geturl()
    layer = settings.CHANNEL_LAYERS["default"] | {"CONFIG": {"hosts": [no_such_database]}}
    settings.CHANNEL_LAYERS = {"default": layer}

    asyncio.run(Listener(lambda: {broadcast.LOGINS_GROUP}, print).sync())

    assert "DB index is out of range" in caplog.text
