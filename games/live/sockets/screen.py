"""One socket's outgoing side."""

import asyncio
from collections import deque

from django.conf import settings

from accounts.logins import Login
from games.contract import Refusal

from . import frames

# The refusals that end a socket, and the close code of each.
CLOSE_CODES = {
    "login_required": 4401,
    "login_ended": 4401,
    "kicked": 4403,
    "banned": 4403,
    "no_such_room": 4404,
    "room_closed": 4404,
    "flooding": 4429,
    "restarting": 4012,
}
# A rate limit closes the socket only while it connects. After that it is an ordinary error.
WHILE_CONNECTING = {"rate_limited": 4429}


class Screen:
    """Frames wait here for the socket, so that a slow one never holds up its room."""

    def __init__(self, language: str = settings.LANGUAGE_CODE) -> None:
        self.language = language
        self.login: Login | None = None
        self.close_code: int | None = None
        # Whether a command of its own was acknowledged since its last state frame.
        self.has_acted = False
        self._frames: deque[str] = deque()
        self._last_is_state = False
        self._ready: asyncio.Future[None] | None = None
        self.closed = asyncio.Event()

    @property
    def user_id(self) -> int | None:
        return self.login.user_id if self.login else None

    def send(self, frame: str) -> None:
        if self.close_code is None:
            self._frames.append(frame)
            self._last_is_state = False
            if self._ready and not self._ready.done():
                self._ready.set_result(None)

    def show(self, state: str) -> None:
        """A state is complete in itself, so it replaces one that is still waiting."""
        if self._frames and self._last_is_state:
            self._frames.pop()
        self.send(state)
        self.has_acted = False
        self._last_is_state = self.close_code is None

    def dismiss(self, refusal: Refusal, id: str | None = None) -> None:
        """Say why, then close. Any refusal without a close code of its own means "try again"."""
        self.send(frames.error(id, refusal, self.language))
        self.close_code = self.close_code or (CLOSE_CODES | WHILE_CONNECTING).get(
            refusal.code, 4012
        )

    async def next_frame(self) -> str | None:
        """None once the socket is to be closed."""
        while not self._frames:
            if self.close_code is not None:
                return None
            self._ready = asyncio.get_running_loop().create_future()
            await self._ready
        return self._frames.popleft()
