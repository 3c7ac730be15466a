"""The live list of public rooms: one look a second for each language, however many read it."""

import msgspec
from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import translation
from msgspec import Struct

from games.contract import GAMES, Description
from games.rooms.engine.tasks import readers
from games.rooms.models import Member, Room
from games.rooms.offers import offered_games

from .sockets import frames
from .sockets.screen import Screen

LISTED = 50


class Listing(Struct, kw_only=True):
    code: str
    game: str
    variant: str
    title: str
    # What its game says of its settings.
    name: str
    facts: tuple[str, ...]
    host: str | None
    players: int
    underway: bool
    accounts_only: bool


class RoomsFrame(Struct, tag="rooms"):
    rooms: list[Listing]


def public_rooms() -> RoomsFrame:
    public = Room.objects.open().filter(public=True, locked=False, game__in=offered_games())
    return RoomsFrame(listings(public.order_by("-players", "-pk")[:LISTED]))


def listings(chosen: QuerySet[Room]) -> list[Listing]:
    rooms = list(chosen.select_related("match"))
    hosts = Member.objects.filter(room__in=rooms, user=F("room__host"))
    host_names = dict(hosts.values_list("room", "name"))
    return [
        Listing(
            code=room.code,
            game=room.game,
            variant=room.variant,
            title=room.title,
            host=host_names.get(room.pk),
            players=room.players,
            underway=room.underway,
            accounts_only=room.accounts_only,
            **msgspec.structs.asdict(_description(room)),
        )
        for room in rooms
    ]


def _description(room: Room) -> Description:
    chosen = room.match and room.match.read_settings()
    return GAMES[room.game].variants[room.variant].describe(chosen) if chosen else Description()


def _frame_in(language: str) -> str:
    with translation.override(language):
        return frames.encode(public_rooms())


class Directory:
    def __init__(self) -> None:
        # Both by language.
        self._screens: dict[str, set[Screen]] = {code: set() for code, _ in settings.LANGUAGES}
        self._frames: dict[str, str | None] = {}

    async def add(self, screen: Screen) -> None:
        self._screens[screen.language].add(screen)
        if frame := self._frames.get(screen.language):
            screen.show(frame)
        else:
            await self._refresh(screen.language)

    def remove(self, screen: Screen) -> None:
        self._screens[screen.language].discard(screen)

    async def refresh(self) -> None:
        for language in self._screens:
            await self._refresh(language)

    async def _refresh(self, language: str) -> None:
        screens = self._screens[language]
        frame = await readers.run(_frame_in, language) if screens else None
        if frame and frame != self._frames.get(language):
            for screen in screens:
                screen.show(frame)
        self._frames[language] = frame
