"""Messages between processes. Any of them may be lost, so each listener also polls."""

import asyncio
import logging

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

LOGINS_GROUP = "logins"
PATIENCE_SECONDS = 1


def room_group(code: str) -> str:
    return f"room.{code}"


async def room_changed(code: str, version: int) -> None:
    await send(room_group(code), {"type": "room.changed", "code": code, "version": version})


async def login_changed(user_id: int) -> None:
    await send(LOGINS_GROUP, {"type": "login.changed", "user_id": user_id})


async def send(group: str, message: dict[str, str | int]) -> None:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await get_channel_layer().group_send(group, message)
    except Exception as error:
        logger.debug("A broadcast to %s was lost: %r", group, error)
