"""The screens that watch one room from this process, and when they are redrawn."""

import asyncio
import time

from games.contract import Refusal, Role
from games.rooms import permissions
from games.rooms.engine.queue import Reply, queue_for
from games.rooms.engine.replica import Replica

from .frames import CROWD, StateFrames
from .screen import Screen

PROGRESS_SECONDS = 0.1
PROGRESS_SECONDS_PER_PLAYER = 0.001
# In a crowd, a phone hears this seldom of how the others are getting on.
CROWD_PROGRESS_SECONDS = 10


class Audience:
    def __init__(self, code: str) -> None:
        self.queue = queue_for(code)
        self.queue.watcher = self._follow
        # By user; anonymous screens are under None.
        self.screens: dict[int | None, set[Screen]] = {}
        self.drawn = (-1, -1)
        self.peeking: list[Reply] = []
        self._drawn_phase: object = None
        self._drawn_at = self._phones_drawn_at = 0.0
        self._phones_are_behind = False
        self._redraw: asyncio.TimerHandle | None = None
        self._newcomers: set[Screen] = set()
        self._seated: set[Screen] = set()

    def add(self, screen: Screen) -> None:
        self.screens.setdefault(screen.user_id, set()).add(screen)

    def seat(self, screen: Screen) -> None:
        """From now on the screen is drawn, the first time at once."""
        self._newcomers.add(screen)

    def remove(self, screen: Screen) -> None:
        self.screens[screen.user_id].discard(screen)
        if not self.screens[screen.user_id]:
            del self.screens[screen.user_id]
        self._newcomers.discard(screen)
        self._seated.discard(screen)

    def disband(self) -> None:
        self.queue.watcher = None
        self.queue.nudge()

    def _follow(self, replica: Replica) -> None:
        if replica.room.closed_at:
            self._draw(self._seated | self._newcomers, replica)
            return
        self._seated |= self._newcomers
        self._draw(self._due(replica) | self._newcomers, replica)
        self._newcomers = set()
        peeking, self.peeking = self.peeking, []
        for reply in peeking:
            reply(replica)

    def _due(self, replica: Replica) -> set[Screen]:
        """A new phase goes out at once. Progress is merged, or each answer would cost a room."""
        now, latest = time.monotonic(), (replica.version, replica.clock.downtime)
        if self.drawn == latest and not self._phones_are_behind:
            return set()
        is_news = _phase(replica) != self._drawn_phase
        interval = max(PROGRESS_SECONDS, PROGRESS_SECONDS_PER_PLAYER * replica.room.players)
        if not is_news and now < self._drawn_at + interval:
            self._redraw_in(self._drawn_at + interval - now)
            return set()

        wait = self._phones_drawn_at + CROWD_PROGRESS_SECONDS - now
        self._phones_are_behind = wait > 0 and not is_news and _is_gathering_crowd(replica)
        if self._phones_are_behind:
            self._redraw_in(wait)
            due = set() if self.drawn == latest else self._eager(replica)
        else:
            due, self._phones_drawn_at = self._seated, now
        self.drawn, self._drawn_phase, self._drawn_at = latest, _phase(replica), now
        return due

    def _eager(self, replica: Replica) -> set[Screen]:
        """The big screen, other watchers, whoever runs the room, and whoever has just acted."""
        deputy = permissions.deputy(replica)
        return {
            screen
            for screen in self._seated
            if screen.has_acted
            or permissions.role_given(replica, screen.login, deputy) is not Role.PLAYER
        }

    def _redraw_in(self, seconds: float) -> None:
        if self._redraw:
            self._redraw.cancel()
        self._redraw = asyncio.get_running_loop().call_later(seconds, self.queue.nudge)

    def _draw(self, screens: set[Screen], replica: Replica) -> None:
        drawn = None
        for screen in screens:
            try:
                permissions.check_may_watch(replica, screen.login)
            except Refusal as refusal:
                screen.dismiss(refusal)
            else:
                drawn = drawn or StateFrames(replica)
                screen.show(drawn.frame_for(screen.login))


def _is_gathering_crowd(replica: Replica) -> bool:
    return replica.room.players > CROWD and replica.game.summary(replica.state).gathering


def _phase(replica: Replica) -> object:
    """A change to any of these is sent at once, and not merged with other progress.

    A hint changes the next timer, so including that timer sends hints at once.
    """
    room, state = replica.room, replica.state
    timer = state.deadline and replica.game.wake_at(state)
    news = room.paused, room.seeking, room.teams_version, replica.broken, replica.clock.downtime
    people = len(replica.roster.kicked), len(replica.roster.cohosts)
    others = (
        room.locked,
        room.theme,
        room.colour,
        room.reactions,
        people,
        replica.game.summary(state).news,
    )
    return state.turn, timer, news, others
