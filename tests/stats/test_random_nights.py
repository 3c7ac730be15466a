"""Whatever the host and the players do, every process and every page tells the same story."""

from random import Random

import pytest

from games.contract import Advance, Start
from games.rooms import commands as room_commands
from games.rooms.engine.replica import Replica
from games.trivia.rules import commands

from .test_standings import assert_all_agree

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed")


def something(room, random):
    """Who does what next. It may well be refused."""
    state, roster, who = room.replica.state, room.replica.roster, random.choice(NAMES)
    player, team = random.choice(list(roster.by_id)), random.choice([*roster.teams] or [0])
    if state.phase == "question" and random.random() < 0.5:
        return who, room.an_answer(right=random.random() < 0.6)
    settings = {"preset": random.choice(["classic", "race", "hosted"]), "questions": 2}
    by_players = [room_commands.Join()] * 3 + [room_commands.Leave(), room_commands.PickTeam(team)]
    by_the_host = [
        *[Start(), Advance(state.turn), Advance(state.turn), Advance(state.turn)] * 4,
        *[commands.Void(random.randint(1, 2), random.random() < 0.6)] * 2,
        *[commands.Adjust(player, random.randint(-200, 200))] * 2,
        *[commands.Finish(state.turn), commands.Stop(), commands.ExtendTime(player, 2)],
        *[room_commands.Kick(player), room_commands.Unkick(player), room_commands.Unkick(player)],
        *[room_commands.SetUpTeams(random.choice(["pick", "dealt", "off"]), random.randint(2, 3))],
        *[room_commands.MovePlayer(player, team), room_commands.Restart()],
        room_commands.NextGame("trivia", settings | {"streak": True, "read_aloud": True}),
    ]
    command = random.choice(by_players + by_the_host)
    return who if command in by_players else "Host", command


@pytest.mark.usefixtures("recounted")
@pytest.mark.parametrize("seed", [3, 4])
def test_a_night_at_random(open_bench, client, seed):
    random, other_process, podiums = Random(seed), Replica(), 0
    room = open_bench(*NAMES[:4], preset="hosted", questions=2)
    room.do("Host", room_commands.SetUpTeams("dealt"))
    for _ in range(100):
        room.send(*something(room, random))
        who = random.choice(NAMES)
        assert room.frame(who) == room.frame(who, random.choice([other_process, Replica()]))
        if random.random() < 0.1:
            room.replica.take_snapshot()
        if room.phase == "finished":
            assert_all_agree(room, client)
            podiums += 1
    assert podiums
