"""The live list of public rooms: one look a second, however many front pages are open."""

import msgspec
from django.db.models import F, QuerySet
from msgspec import Struct

from games.contract import GAMES, Description
from games.rooms.models import Member, Room
from games.rooms.threads import readers

from . import frames
from .screen import Screen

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
    public = Room.objects.open().filter(public=True, locked=False)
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
    settings = room.match and room.match.read_settings()
    return GAMES[room.game].variants[room.variant].describe(settings) if settings else Description()


class Directory:
    def __init__(self) -> None:
        self._screens: set[Screen] = set()
        self._frame: str | None = None

    async def add(self, screen: Screen) -> None:
        self._screens.add(screen)
        if self._frame:
            screen.show(self._frame)
        else:
            await self.refresh()

    def remove(self, screen: Screen) -> None:
        self._screens.discard(screen)

    async def refresh(self) -> None:
        frame = frames.encode(await readers.run(public_rooms)) if self._screens else None
        if frame and frame != self._frame:
            for screen in self._screens:
                screen.show(frame)
        self._frame = frame
