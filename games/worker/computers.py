"""Thinks for computer players, in another process: it holds neither a room's lock nor the GIL."""

import asyncio
import logging
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from copy import deepcopy
from functools import partial

from accounts import sql
from games.contract import Move, Player, Refusal
from games.rooms.commands import ComputerMove, Look, Request
from games.rooms.engine import commit
from games.rooms.engine.executors import call_for_a_task
from games.rooms.engine.queue import ask
from games.rooms.engine.replica import Replica
from games.rooms.engine.tasks import readers, spawn, surviving, writers

from .thinker import end_with_parent

logger = logging.getLogger(__name__)


def awaiting_a_computer() -> list[str]:
    rooms = sql.run("SELECT code FROM rooms_room WHERE computer_to_move IS NOT NULL AND NOT broken")
    return [code for (code,) in rooms]


class Computers:
    def __init__(self) -> None:
        self._turns: dict[str, asyncio.Task[None]] = {}
        self._pool: ProcessPoolExecutor | None = None

    async def step(self) -> None:
        for code in await readers.run(awaiting_a_computer):
            if code not in self._turns:
                self._turns[code] = spawn(self._take_turn(code))

    def stop(self) -> None:
        for turn in self._turns.values():
            turn.cancel()
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)

    async def _take_turn(self, code: str) -> None:
        try:
            await self._move(code)
        except Refusal as refusal:
            if refusal.code not in ("stale_turn", "too_late", "retry", "room_closed"):
                await _give_up(code)
        except BrokenProcessPool:
            logger.warning("room %s: the thinking process died; starting another", code)
            self._pool = None
        except Exception:
            await _give_up(code)
        finally:
            del self._turns[code]

    async def _move(self, code: str) -> None:
        player, think = await ask(code, Request(Look()), _what_the_seat_sees)
        self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), initializer=end_with_parent
        )
        move = await asyncio.get_running_loop().run_in_executor(self._pool, call_for_a_task, think)
        await ask(code, Request(ComputerMove(player, move)), lambda replica: None)


def _what_the_seat_sees(replica: Replica) -> tuple[Player, "partial[Move]"]:
    player, computer = replica.room.computer_to_move, replica.game.computer
    if player is None or computer is None or replica.broken:
        raise Refusal("stale_turn")
    # Views may share lists with the state, which the next commit changes.
    views = deepcopy((replica.views.public(), replica.views.private(player)))
    return player, partial(computer.think, replica.state.settings, *views)


async def _give_up(code: str) -> None:
    logger.exception("room %s: its computer player failed", code)
    with surviving(f"room {code}: setting it aside"):
        await writers.run(commit.set_aside, code)
