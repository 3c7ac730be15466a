"""Pairs, word clouds, open answers, slides and clips, in the rules."""

import msgspec
import pytest
from msgspec.structs import replace

from games.contract import Refusal
from games.trivia.rules.commands import MarkAnswer, Replay, ShowAnswer, Strike

from .quizzes import CHOICE, CLOUD, MATCH, OPEN, SLIDE, TUNE
from .table import Table

CAPITALS = ("Lima", "N'Djamena", "Suva", "Vientiane")


def hosted(*items, **settings):
    return Table("hosted", players=(1, 2, 3, 4), items=items, scoring="flat", **settings).start()


def on_screen(table):
    return {each.text: each.count for each in table.view.question.given}


def test_each_right_pair_earns_its_share():
    table = hosted(MATCH)
    question = table.view.question
    assert question.details == {"prompts": ("Peru", "Chad", "Fiji", "Laos")}
    assert sorted(question.choices) == sorted((*CAPITALS, "Oslo"))
    for player, texts in enumerate([CAPITALS, ("Oslo", *CAPITALS[1:]), ("Oslo",) * 4], 1):
        table.give(player, choices=tuple(map(question.choices.index, texts)))
    for bad in [(0, 1, 2), (0, 1, 2, 5)]:
        with pytest.raises(Refusal):
            table.give(4, choices=bad)
    assert table.advance().scores == {1: 1000, 2: 750, 3: 0, 4: 0}
    assert table.view.question.spread == [1, 2, 2, 2]


def test_a_cloud_shows_only_what_the_filter_and_the_host_let_through():
    table = hosted(CLOUD).give(1, text="Fun").give(2, text="Rude!").give(3, text="Dull")
    table.tell(Strike(table.state.turn, "dull")).give(4, text=" fun")
    assert (table.phase, on_screen(table)) == ("reveal", {"Fun": 2})
    assert b"Rude" not in msgspec.json.encode(table.view)
    assert on_screen(table.tell(Strike(table.state.turn, "FUN"))) == {}
    assert set(table.scores.values()) == {0}


def test_an_open_answer_scores_and_shows_only_when_the_host_says():
    table = hosted(OPEN).give(1, text="Scattering").give(2, text="The sea").give(3, text="Rude")
    turn = table.advance().state.turn
    assert (on_screen(table), table.you(1).right) == ({}, None)
    table.tell(MarkAnswer(1, "Scattering", 1), MarkAnswer(1, "The sea", 0.5))
    assert (table.scores, on_screen(table)) == ({1: 1000, 2: 500, 3: 0, 4: 0}, {})
    assert on_screen(table.tell(ShowAnswer(turn, "the sea"))) == {"The sea": 1}
    with pytest.raises(Refusal):
        table.tell(ShowAnswer(turn, "Rude"))
    assert on_screen(table.tell(Strike(turn, "The sea"))) == {}


def test_a_slide_takes_no_answer_keeps_a_streak_and_is_not_numbered():
    table = hosted(CHOICE, SLIDE, CHOICE, streak=True).answer(1, 1).advance().advance()
    assert (table.phase, table.view.question.explanation) == ("slide", "Get a drink.")
    with pytest.raises(Refusal):
        table.answer(1, 1)
    assert table.wait(3600).phase == "slide"
    assert table.advance().view.progress == (2, 2)
    assert table.answer(1, 1).advance().you(1).streak == 2


def test_a_slide_with_seconds_counts_down():
    table = hosted(replace(SLIDE, seconds=300), CHOICE)
    assert (table.wait(299).phase, table.wait(1).phase) == ("slide", "question")


def test_the_clock_waits_for_a_clip_and_for_its_replay():
    table = hosted(TUNE)
    assert (table.phase, table.view.question.choices) == ("reading", ())
    table.wait(2).tell(Replay(table.state.turn))
    assert (table.wait(2).phase, table.view.replays) == ("reading", 1)
    assert (table.wait(1).phase, table.view.deadline) == ("question", table.now + 20_000)
