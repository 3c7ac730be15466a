"""The front page's socket."""

from functools import partial
from typing import Any

from django.conf import settings
from django.urls import re_path

from accounts import logins
from accounts.logins import Login
from games.contract import Control, Refusal
from games.live import credentials, frames, parsing
from games.live.consumers import ScreenConsumer
from games.rooms.commands import Request
from games.rooms.threads import readers

from .commands import COMMANDS
from .extension import chat
from .models import LOBBY
from .refusals import refusal


class LobbyConsumer(ScreenConsumer):
    async def admit(self) -> None:
        if not settings.LOBBY_CHAT:
            raise refusal("no_lobby")
        self.login = self.screen.login = await readers.run(self._identify)
        self.cleanup.callback(chat.part, LOBBY, self.screen)
        self.cleanup.callback(chat.visitors.remove, self.screen)
        chat.greet(LOBBY, self.screen)
        chat.visitors.add(self.screen)

    def take(self, id: str | None, text: str | None) -> None:
        command = parsing.one_of(COMMANDS, text)
        allowed = not isinstance(command, Control) or self.login.may(command.staff_permission)
        denial = None if allowed else refusal("staff_only")
        chat.take(LOBBY, Request(command, self.login, id), partial(self._answer, id), denial)

    def _identify(self) -> Login:
        try:
            login = logins.from_session_key(credentials.session_key_of(self.scope))
        except logins.Banned:
            raise Refusal("banned") from None
        if login is None:
            raise Refusal("login_required", "name_required")
        return login

    def _answer(self, id: str | None, refused: Refusal | None) -> None:
        if refused:
            self.refuse(id, refused)
        else:
            self.screen.send(frames.encode(frames.Ack(id, version=0, you=None)))


urlpatterns: list[Any] = [re_path(r"^ws/chat/?$", LobbyConsumer.as_asgi())]
