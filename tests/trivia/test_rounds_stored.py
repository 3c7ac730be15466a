"""A night of rounds through the write path: what is stored, and what a new process makes of it."""

import json
from random import Random

import pytest

from games.contract import Advance
from games.rooms.actions.cohosts import invitation_key
from games.rooms.commands import (
    AcceptInvitation,
    AddTable,
    Appoint,
    Close,
    Configure,
    Join,
    Kick,
    Leave,
    NextGame,
    SetUpTeams,
)
from games.rounds.models import Round
from games.trivia.rules import commands
from stats import recount
from stats.report.report import Report

from . import pub_quiz
from .test_own_quiz import choose, quiz_of

TABLES = ("Ann", "Bob", "Cy")
KEYS = {"Places": "Lima", "Sums": "Nile", "Music": "ABBA"}


@pytest.fixture
def pub(open_bench):
    room = open_bench(*TABLES, public=False, **pub_quiz.PUB_RULES)
    choose(room, quiz_of(room, "Host", pub_quiz.items()))
    return room


def something_happens(room, random):
    game, who = room.game, random.choice(TABLES)
    turn, question = game["turn"], game["question"] or {}
    text, round = random.choice(["Lime", "Niel", "Abbey"]), random.randint(1, 6)
    field = {"typed": "text", "open": "text", "number": "number"}.get(
        question.get("kind"), "choice"
    )
    given = {"text": text, "number": random.choice([56, 80]), "choice": random.randint(0, 1)}
    paper = next(row["player"] for row in game["board"] if row.get("on_paper"))
    sender, command = random.choice(
        [
            *[("Host", Advance(turn))] * 3,
            *[(who, commands.Answer(turn, **{field: given[field]}))] * 8,
            (who, commands.Answer(turn, number=random.randint(1, 2), text=text)),
            (who, commands.Joker(turn)),
            (who, random.choice([Leave(), Join(), Join(), Join()])),
            *[
                (
                    "Host",
                    commands.MarkAnswer(
                        random.randint(1, 2),
                        text,
                        random.choice([0, 0.5, 1]),
                        round=random.choice([round, None]),
                    ),
                )
            ]
            * 3,
            ("Host", commands.Void(random.randint(1, 2), random.random() < 0.4, round=round)),
            ("Host", commands.Adjust(room.player(who), 1, round=round)),
            (
                "Host",
                commands.WriteScore(
                    paper, random.randint(0, 2), random.random() < 0.3, round=round
                ),
            ),
            (
                "Host",
                commands.ShowTable(from_last=random.random() < 0.2, shown=random.random() < 0.3),
            ),
        ]
    )
    room.send(sender, command)


@pytest.mark.parametrize(("seed", "teams"), [(1, "tables"), (2, "tables"), (3, "dealt")])
def test_whatever_happens_a_new_process_and_the_report_agree_with_the_screens(pub, seed, teams):
    pub.do("Host", AddTable("Paper")).do("Host", SetUpTeams(teams, 2)).advance()
    random, turn = Random(seed), None
    while not pub.game["final"]:
        something_happens(pub, random)
        if turn != (turn := pub.game["turn"]):
            pub.assert_a_fresh_process_agrees()
        if pub.game["sheets"] and pub.phase in ("intro", "question", "marking"):
            frame = pub.frame("Ann")
            assert not any(key in json.dumps(frame) for key in (*KEYS.values(), "Cusco"))
            assert not frame["you"] or frame["you"]["right"] is None

    report, names = Report(pub.row), {t["team"]: t["name"] for t in pub.frame()["room"]["teams"]}
    stored = {line.name: (line.rank, line.score) for line in report.teams or report.players[:]}
    for row in pub.game["table"]["rows"]:
        name = row["name"] or names[int(row["side"].split()[1])]
        assert stored[name] == (row["rank"], row["total"])
    assert list(report.titles.values())[:2] == ["Friday · Places", "Friday · Sums"]
    assert not list(recount.faults())


def test_a_tie_break_places_the_report_too(pub):
    while not pub.game["tie_break"]:
        if pub.advance().game["round_title"] == "Quick fire" and pub.phase == "question":
            pub.answer("Ann").answer("Bob")
    for who, number in [("Ann", 60), ("Bob", 90)]:
        pub.do(who, commands.Answer(pub.game["turn"], number=number))
    lines = Report(pub.row).players[:]
    assert [(line.name, line.rank, line.score) for line in lines[:2]] == [
        ("Bob", 1, 1),
        ("Ann", 2, 1),
    ]


def test_closing_the_room_keeps_the_open_sheets(pub):
    pub.advance().advance().advance().do("Ann", commands.Answer(pub.game["turn"], text="Lima"))
    pub.do("Host", Close())
    assert Report(pub.row).players[:1][0].score == 1


def test_a_rehearsal_adds_up_its_rounds_and_leaves_no_result(pub):
    assert len(pub.do("Host", Configure({"rehearsal": True})).scores) == 6
    while not pub.game["final"]:
        if pub.advance().phase == "intro":
            pub.do("Host", commands.Adjust(pub.player("Ann"), 1))
    assert (pub.frame("Ann")["you"]["total"], Round.objects.count()) == (6, 0)
    pub.advance().do("Host", Configure({"rehearsal": False}))
    assert (pub.frame("Ann")["you"]["total"], len(pub.scores)) == (0, 3)


def test_a_cohost_runs_the_room_but_neither_plays_nor_takes_it_over(pub):
    ann, host = pub.player("Ann"), pub.player("Host")
    assert pub.send("Bob", Appoint(ann, "cohost")) == "forbidden"
    pub.do("Host", Appoint(ann, "cohost")).do("Ann", Advance(pub.game["turn"]))
    assert ("Ann" in pub.scores, pub.frame("Ann")["desk"]["role"]) == (False, "cohost")
    denied = [Join(), Close(), Kick(host), NextGame("sos"), Appoint(pub.player("Bob"), "cohost")]
    assert {pub.send("Ann", command) for command in denied} == {"forbidden"}
    pub.do("Host", Appoint(ann, "player"))
    assert ("Ann" in pub.scores, pub.send("Ann", Advance(pub.game["turn"]))) == (True, "forbidden")


def test_an_invitation_lapses_when_its_cohost_is_dismissed(pub):
    assert pub.send("Dee", AcceptInvitation("")) == "forbidden"
    key = invitation_key(pub.row)
    assert pub.do("Dee", AcceptInvitation(key)).frame("Dee")["can_control"]
    pub.do("Host", Appoint(pub.player("Dee"), "player"))
    assert pub.send("Dee", AcceptInvitation(key)) == "forbidden"


def test_a_table_on_paper_can_be_removed_and_stays_out_of_other_games(pub):
    pub.do("Host", AddTable("One")).do("Host", AddTable("Two"))
    assert pub.send("Host", AddTable("ann")) == "name_taken"
    pub.do("Host", Kick(next(row["player"] for row in pub.game["board"] if row["name"] == "One")))
    assert set(pub.scores) == {*TABLES, "Two"}
    assert pub.do("Host", NextGame("sos")).frame()["room"]["players"] == 3
