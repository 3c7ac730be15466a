"""Several rounds in one room, through the write path on a real database."""

import pytest

from accounts.personal_data import delete_account
from games.rooms.commands import Close, Join, Leave, NextGame, Pause, Restart, Resume, SetUpTeams
from games.rounds.models import Answer, AskedQuestion, Participant, TeamResult
from games.trivia import extra_time
from games.trivia.rules.commands import Adjust, ExtendTime, Finish, Stop, Void
from tests.accounts.support import data_of
from tests.stats.support import user_of

HOSTED = {"preset": "hosted", "questions": 2, "streak": True}


@pytest.fixture
def night(open_bench):
    return open_bench("Ann", "Bob", **HOSTED).do("Host", SetUpTeams("dealt", 2))


def play_round(room, *right):
    room.start()
    while room.phase != "finished":
        for name in ("Ann", "Bob"):
            room.answer(name, name in right)
        room.advance()
    return room


def stored_scores():
    return list(Participant.objects.order_by("round", "member").values_list("score", "adjustment"))


def test_totals_survive_the_lobby_a_restart_and_another_game(night):
    play_round(night, "Ann").do("Host", Stop())
    assert (night.game["round"], night.frame("Ann")["you"]["total"]) == (2, 2100)
    play_round(night, "Ann", "Bob").do("Host", Adjust(night.player("Bob"), 5))
    night.start().answer("Bob").advance().do("Host", Restart())
    night.do("Host", NextGame("sos", {})).do("Host", NextGame("trivia", HOSTED))
    game = night.start().answer("Bob").advance().game
    assert game["round"] == 3
    overall = [(row["name"], row["total"], row["rank"]) for row in game["overall"]]
    assert overall == [("Ann", 4200, 1), ("Bob", 3105, 2)]
    teams = [(row["score"], row["total"], row["total_rank"]) for row in game["teams"]]
    assert teams == [(1000, 3105, 2), (0, 4200, 1)]
    night.assert_a_fresh_process_agrees()


def test_a_correction_at_the_podium_rewrites_what_was_stored_but_no_erased_text(night):
    play_round(night, "Ann")
    Answer.objects.update(given=None)
    night.do("Host", Void(1)).do("Host", Adjust(night.player("Bob"), -7))
    answers = Answer.objects.order_by("question__number", "participant__member")
    marks = answers.values_list("question__void", "right", "points")
    assert list(marks) == [(True, None, 0), (True, None, 0), (False, True, 1000), (False, False, 0)]
    assert stored_scores() == [(1000, 0), (-7, -7)]
    by_team = dict(TeamResult.objects.values_list("team", "score"))
    assert by_team == dict(Participant.objects.values_list("team", "score"))
    assert by_team == {row["team"]: row["score"] for row in night.game["teams"]}

    night.do("Host", Void(1, void=False))
    assert list(marks.all())[::2] == [(False, True, 1000), (False, True, 1100)]
    assert list(marks.all())[1] == (False, False, 0)
    assert {answer.text for answer in answers} == {""}
    night.assert_a_fresh_process_agrees()


def test_a_round_that_nobody_answered_is_kept_once_the_host_gives_points(night):
    night.start().advance().do("Host", Finish(night.game["turn"]))
    assert stored_scores() == []
    night.do("Host", Adjust(night.player("Ann"), 3))
    assert (stored_scores(), AskedQuestion.objects.count()) == ([(3, 3), (0, 0)], 1)


def test_extra_time_outlasts_the_match_and_follows_a_pause(night):
    night.do("Host", ExtendTime(night.player("Ann"), 2))
    night.do("Host", ExtendTime(night.player("Bob"), None))
    night.do("Host", ExtendTime(night.player("Bob"), 1))
    night.do("Host", NextGame("trivia", HOSTED)).start().do("Host", Pause()).wait(100)
    assert night.frame("Ann")["you"]["deadline"] is None
    night.do("Host", Resume())
    left = [night.frame(name)["you"]["deadline"] - night.clock.now for name in ("Ann", "Bob")]
    assert left == [40_000, 20_000]
    assert night.wait(30).send("Bob", night.an_answer()) == "too_late"
    assert night.answer("Ann").wait().scores == {"Ann": 625, "Bob": 0}


def test_extra_time_is_in_a_players_data_and_goes_with_them_or_with_the_room(night):
    ann, bob, room_id = night.player("Ann"), night.player("Bob"), night.row.pk
    night.do("Host", ExtendTime(ann, 2)).do("Host", ExtendTime(bob, None))
    assert data_of(user_of(night, "Ann"))["extra_time"] == [{"room": room_id, "factor": 2}]
    delete_account(user_of(night, "Ann"))
    extra_time.forget_closed_rooms()
    assert extra_time.granted_in(room_id) == {bob: None}
    night.do("Host", Close())
    extra_time.forget_closed_rooms()
    assert extra_time.granted_in(room_id) == {}


def test_someone_who_returns_at_the_podium_does_not_displace_its_running_total(night):
    play_round(night, "Ann").do("Ann", Leave()).start().answer("Bob").advance()
    night.advance().advance().join("Ann")
    assert [(row["name"], row["rank"]) for row in night.game["overall"]] == [("Bob", 1)]
    assert night.frame("Ann")["you"]["total_rank"] == 2


def test_players_cannot_correct_anything(night):
    ann = night.start().advance().player("Ann")
    commands = (Void(1), Adjust(ann, 1), ExtendTime(ann, 2), Finish(night.game["turn"]))
    assert {night.send("Ann", command) for command in commands} == {"forbidden"}


def test_a_crowds_phones_get_the_leading_teams_and_their_own(open_bench):
    names = [f"p{number}" for number in range(51)]
    room = open_bench(**HOSTED)
    room.commit(*(room.request(name, Join()) for name in names))
    room.do("Host", SetUpTeams("dealt", 50))
    assert len(room.frame("p0")["room"]["teams"]) == 50
    whole = room.start().answer("p0").advance().frame()
    assert len(whole["game"]["teams"]) == len(room.frame("Host")["room"]["teams"]) == 50

    last = whole["game"]["teams"][-1]
    member = next(each for each in room.replica.roster.playing if each.team_id == last["team"])
    phone = room.frame(member.name)
    assert phone["game"]["teams"] == [*whole["game"]["teams"][:5], last]
    named = {team["team"] for team in phone["room"]["teams"]}
    assert named == {row["team"] for row in phone["game"]["teams"]}
    # All but the winners share second place, but on 0 they do not stand on the podium.
    assert len(room.do("Host", Finish(room.game["turn"])).frame("p0")["game"]["teams"]) == 5


def test_a_crowds_phones_get_the_teams_on_every_step_after_a_tie(open_bench):
    room = open_bench(**HOSTED)
    room.commit(*(room.request(f"p{number}", Join()) for number in range(51)))
    room.do("Host", SetUpTeams("dealt", 50))
    room.start().answer("p0").advance().do("Host", Finish(room.game["turn"]))
    teams = [each.team_id for each in room.replica.roster.playing]
    alone = [each for each in room.replica.roster.playing if teams.count(each.team_id) == 1]
    for member, points in zip(alone[1:], [9000] * 6 + [8000, 7000], strict=False):
        room.do("Host", Adjust(member.pk, points))
    ranks = [row["rank"] for row in room.frame(alone[1].name)["game"]["teams"]]
    assert ranks == [1] * 6 + [7, 8]
