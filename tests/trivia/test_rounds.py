"""A night of rounds in the rules: sheets, marking, jokers, the table and tie-breaks."""

import msgspec
import pytest
from msgspec.structs import replace

from games import contract
from games.contract import Refusal
from games.trivia import rehearsal
from games.trivia.rules.commands import (
    Adjust,
    Answer,
    AskTieBreak,
    GuessFor,
    Joker,
    MarkAnswer,
    ShowTable,
    Stop,
    WriteScore,
)
from games.trivia.rules.state import Earlier

from . import pub_quiz
from .quizzes import CHOICE, CLOUD, EVERY_KIND, MATCH, NUMBER, OPEN, SLIDE, TYPED
from .table import Table, plan


def night(*items, players=(1, 2, 3), **settings):
    return Table(players=players, items=items, **pub_quiz.PUB_RULES | settings)


def in_round(title, *items):
    return [replace(item, round=title) for item in items]


def until(table, phase):
    table.advance()
    return table if table.phase == phase else until(table, phase)


def refusal(action, *arguments, **fields):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **fields)
    return caught.value.reason


def totals(table):
    return [(row.side, row.rank, row.total) for row in table.view.table.rows]


def joker(table, player):
    return table.tell(Joker(table.state.turn), player=player)


def test_advance_alone_leads_from_the_lobby_to_the_last_podium():
    table, seen = night(*pub_quiz.items()), []
    while not table.view.final:
        if table.phase == "question" and table.view.round_title == "Places":
            table.give(
                1, **{"text": "Lima"} if table.view.question.kind == "typed" else {"choice": 0}
            )
        seen.append(table.advance().phase)
    sheet = "intro question marking reveal finished"
    assert " ".join(seen) == " ".join(
        [
            "slide",
            *["intro question question marking reveal reveal finished"] * 2,
            sheet,
            "slide intro question reveal finished",
            *[sheet] * 2,
        ]
    )
    assert (table.view.round_title, table.view.rounds, table.you(1).total) == ("Last orders", 6, 2)
    assert table.advance().phase == "lobby"


@pytest.mark.parametrize(
    ("titles", "parts"),
    [
        ("a a b", [("a", (1, 2), 0), ("b", (3,), 0)]),
        ("- a", [("", (1,), 0), ("a", (2,), 0)]),
        ("a S:a S:rest S:b b S:end", [("a", (1,), 0), ("b", (2, 3, 4, 5, 6), 2)]),
        ("a b a", [("a", (1,), 0), ("b", (2,), 0), ("a", (3,), 0)]),
        ("- -", []),
        ("S:a", []),
    ],
)
def test_equal_titles_in_a_row_make_a_round(titles, parts):
    items = [
        replace(SLIDE if "S:" in each else CHOICE, round=each.removeprefix("S:").strip("-"))
        for each in titles.split()
    ]
    assert [(each.title, each.positions, each.prelude) for each in plan(items).parts] == parts


def test_only_a_hosted_room_plays_in_rounds():
    table = Table("classic", items=in_round("a", CHOICE) + in_round("b", CHOICE)).start()
    assert (table.phase, table.view.question.of, table.view.rounds) == ("question", 2, 0)


def test_a_sheet_can_be_changed_until_it_is_collected_and_tells_nothing():
    table = night(NUMBER, SLIDE, TYPED, CHOICE, jokers=0, timers=True, hints=True, streak=True)
    first_turn = table.start().give(1, number=3).give(2, number=42.2).state.turn
    until(table, "question").give(1, text="Rio").give(1, text="Sampa").advance().answer(1, 1)
    table.wait(600).tell(Answer(first_turn, number=1, text="42.2"), player=1)
    assert table.you(1).sheet == [42.2, None, "Sampa", 1]
    assert refusal(table.give, 1, number=5, choice=0) == "not_asked"
    assert refusal(table.give, 1, number=2, choice=0) == "wrong_field"

    for phase in ("question", "marking"):
        assert (table.phase, set(table.scores.values())) == (phase, {0})
        you = table.you(1)
        assert (you.right, you.points, you.streak, you.total) == (None, None, 0, 0)
        public = msgspec.json.encode(table.view)
        assert not any(
            each in public for each in (b"Sampa", b"42.2", b'"correct"', b'"removed":[0')
        )
        table.advance() if phase == "question" else None
    assert refusal(table.give, 1, number=3, text="Rio") == "no_question"
    read_out = [(table.advance().view.question.number, table.scores[1]) for _ in range(3)]
    assert read_out == [(1, 1), (3, 2), (4, 3)]


def test_finishing_early_keeps_what_is_on_the_sheets():
    table = night(CHOICE, TYPED, CHOICE, jokers=0).start().answer(1, 1).advance()
    assert table.give(1, text="Sampa").finish().scores[1] == 2


def test_part_of_one_point_is_a_half_and_two_halves_are_whole():
    table = night(TYPED, TYPED, jokers=0).start().give(1, text="SP").advance().give(1, text="Sao")
    table.tell(MarkAnswer(1, "SP", 0.5))
    until(table, "finished")
    assert table.scores[1] == 0.5
    assert b'"score":1,' in msgspec.json.encode(table.tell(MarkAnswer(2, "Sao", 0.75)).you(1))


@pytest.mark.parametrize(
    ("preset", "after", "right", "wrong"), [("hosted", 10, 8, 0), ("countdown", 6, 8, -10)]
)
def test_points_rescale_any_preset(preset, after, right, wrong):
    table = Table(preset, items=[CHOICE], points=10).start().wait(after)
    assert table.answer(1, 1).answer(2, 0).scores == {1: right, 2: wrong}


def test_a_joker_doubles_one_round_for_a_whole_team():
    table = night(*in_round("a", CHOICE), *in_round("b", CHOICE)).team_up(7, 1, 2).team_up(8, 3)
    joker(joker(table.advance(), 1), 2)
    assert [table.you(each).joker for each in (2, 3)] == ["played", "unplayed"]
    assert refusal(joker, table.advance(), 3) == "joker_too_late"
    until(table.answer(1, 1).answer(2, 1).answer(3, 1), "finished")
    assert totals(table) == [("team 7", 1, 2), ("team 8", 2, 1)]
    assert refusal(joker, table.advance(), 2) == "joker_spent"
    table.tell(Adjust(team=8, points=2.5))
    assert totals(until(table, "finished")) == [("team 8", 1, 3.5), ("team 7", 2, 2)]


def test_an_earlier_round_is_marked_during_a_later_one_with_its_joker():
    table = night(*in_round("a", TYPED), *in_round("b", TYPED))
    until(joker(table.advance(), 1), "question").give(1, text="SP").give(2, text="sp")
    until(table, "question").tell(MarkAnswer(1, "SP", 1, round=1))
    assert [table.you(each).total for each in (1, 2, 3)] == [2, 1, 0]
    until(table, "finished").tell(MarkAnswer(1, "SP", 0.5, round=1))
    assert totals(table)[:2] == [("player 1", 1, 1), ("player 2", 2, 0.5)]
    assert refusal(table.tell, MarkAnswer(1, "SP", 1, round=3)) == "no_such_round"


def test_someone_who_plays_cannot_mark_what_is_still_secret():
    table = night(TYPED, jokers=0).start().give(2, text="SP")
    assert refusal(table.tell, MarkAnswer(1, "SP", 1), player=1) == "nothing_to_accept"


def test_a_night_that_is_stopped_goes_on_with_that_round_and_its_jokers():
    table = night(*in_round("a", CHOICE), *in_round("b", CHOICE))
    until(until(table, "question").answer(1, 1), "intro")
    joker(table, 1).tell(Stop()).advance()
    assert (table.view.round_title, table.you(1).total, table.you(1).joker) == ("b", 1, "unplayed")


def test_a_night_can_end_at_any_podium():
    table = night(*in_round("a", CHOICE), *in_round("b", CHOICE))
    until(until(table, "question").answer(1, 1), "finished")
    assert (table.view.final, table.finish().view.final) == (False, True)


def test_a_night_can_end_at_a_title_card_too():
    table = night(*in_round("a", CHOICE), *in_round("b", CHOICE))
    until(until(table, "question").answer(1, 1), "intro").finish()
    assert (table.view.final, table.view.round_title, table.you(1).total) == (True, "a", 1)


@pytest.mark.parametrize("how", ["deleted", "rehearsed"])
def test_a_night_that_is_given_up_leaves_nothing_behind(how):
    table = night(*in_round("a", CHOICE), *in_round("b", CHOICE), rehearsal=True, questions=1)
    until(until(table, "question").answer(1, 1), "intro").tell(Stop())
    table.bank.rounds = Earlier()
    if how == "deleted":
        table.bank.own = None
        assert until(table.start().start(), "finished").view.final
    else:
        assert table.configure(rehearsal=False).advance().view.round_title == "a"
    assert table.you(1).total == 0


def test_a_warm_up_does_not_count_towards_the_night():
    table = night(*in_round("a", CHOICE))
    table.state.earlier = Earlier(1, {2: 1000})
    assert totals(until(until(table, "question").answer(1, 1), "finished"))[0] == ("player 1", 1, 1)


def test_a_team_keeps_its_half_point_despite_a_latecomer_and_a_closing_slide():
    table = night(replace(TYPED, points=1), SLIDE, players=[1], points=None, jokers=0).team_up(7, 1)
    until(table.start().give(1, text="SP").tell(MarkAnswer(1, "SP", 0.5)), "marking")
    table.tell(contract.Joined(2)).team_up(7, 2)
    assert until(table, "finished").team_scores == {7: 0.5}


@pytest.mark.parametrize(
    ("scores", "board", "ranks"), [("top", [4, 3, 2], [0, 3]), ("hidden", [], [0, 0])]
)
def test_hidden_scores_show_nobody_coming_last(scores, board, ranks):
    table = night(*in_round("a", CHOICE), players=(1, 2, 3, 4), scores=scores).advance()
    for player in (1, 2, 3, 4):
        table.adjust(player, player)
    view = until(table, "finished").view
    assert [row.player for row in view.board] == [row.total for row in view.table.rows] == board
    assert [table.you(player).rank for player in (1, 2)] == ranks
    assert (table.you(1).score, table.you(1).behind) == (1, None)


def test_the_table_is_uncovered_from_last_to_first():
    table = night(CHOICE, jokers=0, reveal="each").start().answer(2, 1).advance()
    table.adjust(3, 5).tell(ShowTable(from_last=True))
    shown = [[side for side, *_ in totals(table.advance())] for _ in range(3)]
    assert shown == [["player 1"], ["player 2", "player 1"], ["player 3", "player 2", "player 1"]]
    assert (table.advance().view.table, table.phase) == (None, "reveal")


def tied_at_the_end(*spares):
    table = night(*in_round("a", TYPED), *in_round("b", CHOICE), *in_round("Tie-break", *spares))
    until(table, "question").give(1, text="Sampa").give(2, text="Sampa").give(3, text="SP")
    until(table, "question").answer(3, 0)
    return until(table.answer(1, 0), "finished")


def test_a_tie_break_settles_the_order_and_adds_no_points():
    table = tied_at_the_end(NUMBER, NUMBER)
    assert (table.view.final, table.view.tied) == (False, ["player 1", "player 2"])
    assert refusal(table.advance().give, 3, number=42) == "not_tied"
    assert b"42.2" not in msgspec.json.encode(table.give(1, number=42.1).view)
    assert (table.give(2, number=42.3).phase, table.advance().view.final) == ("reveal", False)
    table.advance().give(1, number=1).give(2, number=40)
    assert (table.you(2).right, table.you(1).right, table.advance().view.final) == (
        True,
        False,
        True,
    )
    assert totals(table) == [("player 2", 1, 1), ("player 1", 2, 1), ("player 3", 3, 0)]
    assert [(row.player, row.rank) for row in table.view.overall] == [(2, 1), (1, 2), (3, 3)]

    table.tell(MarkAnswer(1, "SP", 1, round=1))
    assert [rank for _side, rank, _total in totals(table)] == [1, 1, 1]


def test_the_nearest_is_told_so_in_a_tie_break_that_was_written_to_be_exact():
    table = tied_at_the_end(replace(NUMBER, tolerance=0)).advance()
    table.give(1, number=1).give(2, number=40)
    assert (table.you(1).right, table.you(2).right) == (False, True)


def test_a_tie_stands_unless_the_host_types_a_question():
    table = tied_at_the_end()
    assert table.view.final
    table.tell(AskTieBreak(table.state.turn, "How many?", 10)).give(1, number=500).advance()
    assert totals(table.advance())[0] == ("player 1", 1, 1)
    assert refusal(table.tell, AskTieBreak(table.state.turn, "Again?", 1)) == "no_tie"


def test_a_table_on_paper_is_never_waited_for_and_has_a_joker_and_a_guess():
    table = night(*in_round("a", CHOICE), *in_round("b", CHOICE), players=[1], reveal="each")
    table.tell(contract.Joined(9, on_paper=True))
    assert until(table, "question").answer(1, 1).phase == "reveal"
    until(table, "question").answer(1, 1).advance()
    table.tell(WriteScore(9, 3, joker=True, round=1), WriteScore(9, 0.5, joker=True, round=1))
    assert refusal(table.tell, WriteScore(9, 1, joker=True)) == "joker_spent"
    assert refusal(table.tell, WriteScore(1, 1)) == "not_on_paper"
    table.tell(WriteScore(9, 1)).tell(AskTieBreak(table.state.turn, "How many?", 10))
    table.give(1, number=5).tell(GuessFor(table.state.turn, 9, 11)).advance()
    assert totals(table) == [("player 9", 1, 2), ("player 1", 2, 2)]


@pytest.mark.parametrize("item", [*EVERY_KIND, MATCH, CLOUD, OPEN], ids=lambda item: item.kind)
def test_a_computer_can_answer_any_kind(item):
    table = night(item, jokers=0, rehearsal=True).tell(contract.Joined(9, computer=True)).start()
    assert rehearsal.to_move(table.state) == 9
    table.tell(rehearsal.think(table.settings, table.view, table.you(9)), player=9)
    assert (rehearsal.to_move(table.state), table.view.answered) == (None, 1)
