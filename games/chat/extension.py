"""Chat, as the sockets of one process see it."""

from typing import Any

from games.contract import Refusal
from games.live.extensions import Done
from games.live.screen import Screen
from games.rooms import hints
from games.rooms.commands import Request
from games.rooms.models import Room

from .commands import COMMANDS
from .feed import HINT, Feed, threads
from .models import LOBBY, Chat
from .reading import Mark
from .visitors import VisitorList


class ChatExtension:
    commands = COMMANDS
    hint_type = HINT
    groups = frozenset({hints.room_group(LOBBY)})

    def __init__(self) -> None:
        self.visitors = VisitorList()
        self._feeds: dict[str, Feed] = {}

    def greet(self, code: str, screen: Screen) -> None:
        if screen.login:
            self._feeds.setdefault(code, Feed(code)).add(screen)

    def part(self, code: str, screen: Screen) -> None:
        if feed := self._feeds.get(code):
            feed.screens.pop(screen, None)
            if not feed.screens:
                del self._feeds[code]

    def take(self, code: str, request: Request, done: Done, denial: Refusal | None = None) -> None:
        # The sender may have gone while this waited behind their other commands.
        (self._feeds.get(code) or Feed(code)).submit(request, done, denial)

    def hear(self, hint: dict[str, Any]) -> None:
        if feed := self._feeds.get(hint["code"]):
            feed.hear(hint["version"])

    async def catch_up(self) -> None:
        marks = await threads.run(_marks, list(self._feeds)) if self._feeds else {}
        for code, mark in marks.items():
            if feed := self._feeds.get(code):
                feed.compare(mark)
        await self.visitors.refresh()


def _marks(codes: list[str]) -> dict[str, Mark]:
    rooms = Room.objects.filter(code__in=codes).values_list("code", "chat__version", "variant")
    marks = {code: Mark(version or 0, variant) for code, version, variant in rooms}
    if LOBBY in codes:
        marks[LOBBY] = Mark(Chat.at(LOBBY).version, None)
    return marks


chat = ChatExtension()
