"""Each fault once, in the middle of a game of each kind."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from . import mishaps, outages
from .games import HomeGame, PubNight, Tournament
from .night import Night

pytestmark = pytest.mark.cluster


def survives(night, *faults):
    for fault in faults:
        night.suffer(fault)
    night.play_out()
    night.clear_tables()
    night.close()
    assert not night.losses, "\n".join(night.losses)


def test_when_a_web_process_is_killed_its_players_move_to_the_other_with_seat_and_answer(night):
    assert all(night.screens_on(web) for web in night.cluster.webs)
    survives(night, outages.web_process_killed)


def test_one_worker_takes_over_from_the_other_and_games_resume_after_both_were_gone(night):
    survives(night, outages.workers_killed)


def test_without_redis_play_logins_and_bans_go_on_and_hints_return_with_it(night):
    """A client that never reads takes 20 s to be found out, so it does so during this wait."""
    with ThreadPoolExecutor() as beside:
        deaf = beside.submit(mishaps.client_never_reads, night)
        meanwhile = [mishaps.logins_ended, lambda night: deaf.result()]
        survives(night, partial(outages.redis_down, meanwhile=meanwhile))


def test_after_redis_restarts_hints_flow_and_a_logout_or_ban_closes_sockets_everywhere(night):
    survives(night, outages.redis_restarted, mishaps.logins_ended)


def test_while_postgresql_restarts_moves_are_refused_as_retryable(night):
    survives(night, outages.postgresql_restarted)


def test_after_postgresql_was_read_only_moves_count_and_screens_follow(night):
    survives(night, outages.postgresql_read_only)


def test_neither_a_suspension_nor_a_step_of_the_clock_costs_any_time(night):
    survives(night, outages.suspended, outages.clock_stepped)


def test_after_everything_was_killed_a_question_is_open_with_the_time_it_had_left(night):
    survives(night, outages.everything_killed)


def test_a_home_game_a_tournament_and_a_pub_night_go_on_when_everything_is_killed(clusters):
    night = Night(clusters(), seed=26, length=2, kinds=[HomeGame, Tournament, PubNight])
    night.open_tables()
    survives(night, outages.everything_killed)


def test_sigterm_drains_closes_sockets_as_restarting_and_exits_cleanly(night):
    survives(night, outages.deployed)


def test_a_flood_is_cut_off_and_damaged_rooms_say_so_while_the_others_go_on(night):
    survives(night, mishaps.rooms_damaged, mishaps.client_floods)


def test_the_checks_notice_tampering_with_the_journal_the_records_and_the_screens(night):
    night.play_out()
    assert not night.losses
    trivia, sos, *_ = night.tables

    for table, move, timer in ((trivia, "answered", "revealed"), (sos, "placed", "timed_out")):
        assert "acknowledged but not stored" in losses_with(table, move, lambda event: [])
        assert "stored more often" in losses_with(table, move, lambda event: [event, event])
        assert " went [" in losses_with(table, timer, lambda event: [event, event])
        assert " went [" in losses_with(table, timer, lambda event: [])
        assert not list(table.losses())

        table.host.ending["game"]["board"][0]["score"] += 1
        assert "the records make" in "".join(table.losses())
        table.host.state = table.host.state | {"version": 0}
        assert "differs from a fresh load" in "".join(table.stale_screens(patience=0))

    early = {"until": 0}
    assert "revealed early" in losses_with(trivia, "revealed", lambda event: [event | early])
    next(seat for seat in sos.seats if seat.accepted).accepted[0].command["letter"] = "X"
    assert "acknowledged but not stored" in "".join(sos.losses())


def losses_with(table, kind, replace):
    """What is found while the first stored event of a kind is replaced by some others."""
    sql = table.cluster.sql
    [(entry, text)] = sql(
        "SELECT rooms_entry.id, events FROM rooms_entry JOIN rooms_room USING (match_id)"
        " WHERE code = %s AND events LIKE %s ORDER BY 1 LIMIT 1",
        *(table.code, f'%"type":"{kind}"%'),
    )
    events = json.loads(text)
    index = [event["type"] for event in events].index(kind)
    events[index : index + 1] = replace(events[index])
    store = "UPDATE rooms_entry SET events = %s WHERE id = %s"
    sql(store, json.dumps(events), entry)
    losses = "\n".join(table.losses())
    sql(store, text, entry)
    return losses
