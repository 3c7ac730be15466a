"""Turns each command into events, or refuses it."""

from contextlib import suppress

from msgspec.structs import replace

from games import contract
from games.contract import Command, Event, Permissions, Refusal
from games.questions.rounds import Plan

from ..settings import ROUND_SETTINGS, Settings
from . import (
    commands,
    corrections,
    events,
    flow,
    marking,
    night,
    own_quiz,
    revising,
    showing,
    steps,
    tie_breaks,
)
from .commands import Context
from .state import State

# To change one of these between two rounds ends the night.
OF_THE_NIGHT = ("quiz", "preset", "rehearsal")


def decide(state: State, command: Command, context: Context) -> list[Event]:
    match command:
        case commands.Answer() if state.tie_break:
            assert context.player is not None
            number = marking.given_to(state.tie_break.question.payload, command)
            return tie_breaks.guess(state, context.player, number)
        case commands.Answer():
            return [marking.answer(state, command, context)]
        case commands.Joker():
            return night.play_joker(state, context)
        case contract.Notice():
            return _hear(state, command, context)
        case contract.Start():
            return _start(state, context)
        case commands.Adjust() | commands.ExtendTime() if _is_own_favour(state, command, context):
            raise Refusal("forbidden", "not_for_yourself")
        case commands.ExtendTime(player, factor):
            if player not in state.players:
                raise Refusal("invalid", "no_such_player")
            return [events.TimeExtended(player, factor)]
        case commands.ShowTable():
            return night.show_table(state, command)
        case commands.AskTieBreak():
            return tie_breaks.ask_the_hosts(state, command)
        case commands.GuessFor(player=player) if player not in state.on_paper:
            raise Refusal("invalid", "not_on_paper")
        case commands.GuessFor(player=player, number=number):
            return tie_breaks.guess(state, player, number)
        case commands.Replay():
            return steps.replay(state, context)
        case contract.Advance() | commands.Stop() | commands.Finish():
            return _pace(state, command, context)
        case _:
            return _with_time_to_look(state, _correct(state, command, context), context)


def _pace(state: State, command: Command, context: Context) -> list[Event]:
    has_rounds = state.quiz and state.quiz.rounds and state.settings.style.host_paced
    match command:
        case contract.Advance() if state.table_hides is not None:
            return night.uncover_table(state)
        case contract.Advance() if state.underway or has_rounds:
            return steps.next_step(state, context)
        case commands.Finish() if state.underway:
            return steps.finish_now(state, context)
        case commands.Stop() if state.underway:
            return steps.to_the_lobby(state, self_starting=state.settings.drop_in)
    raise Refusal("wrong_phase", "not_started")


def _correct(state: State, command: Command, context: Context) -> list[Event]:
    match command:
        case commands.Amendment():
            return corrections.correct(state, command, context)
        case commands.Accept(text=text, save=True):
            return marking.save_to_quiz(state, text, context)
        case commands.Accept(text=text):
            return marking.accept(state, text, context)
        case commands.ShowAnswer(text=text):
            return showing.show(state, text, context)
        case commands.Strike(text=text):
            return showing.strike(state, text)
    return []


def _hear(state: State, notice: contract.Notice, context: Context) -> list[Event]:
    match notice:
        case contract.Joined(player, computer, on_paper) if computer or on_paper:
            return [events.PlayerArrived(player, context.now, computer, on_paper)]
        case contract.Reconfigured(settings):
            return _configure(state, settings, context)
        case contract.Joined(player) | contract.CameBack(player):
            is_news = player not in state.players or player in state.away or player in state.idle
            arrival: list[Event] = [events.PlayerArrived(player, context.now)] if is_news else []
            if isinstance(notice, contract.Joined) and notice.extra_time != 1:
                arrival.append(events.TimeExtended(player, notice.extra_time))
            # A ban is a kick too, and no notice comes when it is lifted.
            return [*corrections.undo_kick(state, player), *arrival]
        case contract.Teamed(player, team):
            return [events.PlayerTeamed(player, team)] if team != state.teams.get(player) else []
        case contract.WentAway(player):
            return [events.PlayerWentAway(player)]
        case contract.Left(player, kicked=True):
            return corrections.kick(state, player)
        case contract.Left(player):
            return [events.PlayerLeft(player, kicked=False)]
        case contract.Unkicked(player):
            return corrections.undo_kick(state, player)
        case contract.Wake():
            return flow.wake(state, context)
        case contract.Closing(room_closes=True) if state.underway and not state.finished:
            with suppress(Refusal):  # Nothing has been played.
                return steps.finish_now(state, context)
            return []
        case commands.QuestionChanged(id):
            return revising.revise(state, id, context)
        case commands.QuizChanged(id) if id == state.settings.quiz and not state.underway:
            return own_quiz.look_again(state, id, context)
        case _:
            return []


def permissions(state: State) -> Permissions:
    style = state.settings.style
    configure = ("configure",) if style.players_configure else ()
    cut_short = ("start",) if not state.underway and state.deadline is not None else ()
    return Permissions(
        player_controls=configure + cut_short,
        deputy=not style.host_paced,
        reactions=not state.asking.is_open,
        open_board=state.round.terms.scores == "all" or not state.underway,
    )


def _is_own_favour(
    state: State, command: commands.Adjust | commands.ExtendTime, context: Context
) -> bool:
    """A deputy is only a contestant who has been here longest, and extra time is still ranked."""
    if context.player is None or context.is_host:
        return False
    own_team = state.teams.get(context.player, 0)
    return context.player == command.player or own_team == getattr(command, "team", None)


def _with_time_to_look(state: State, changes: list[Event], context: Context) -> list[Event]:
    """The host may want to change more, and the room to see what changed."""
    if not changes or not state.key_is_shown or state.phase not in ("reveal", "finished"):
        return changes
    ends = steps.podium_ends if state.finished else steps.reveal_ends
    return [*changes, events.CountdownSet(ends(state, context))]


def _start(state: State, context: Context) -> list[Event]:
    _check_between_rounds(state)
    if steps.is_deserted(state):
        raise Refusal("no_players")
    return steps.start_round(state, context)


def _configure(state: State, settings: Settings, context: Context) -> list[Event]:
    _check_between_rounds(state)
    open_to_players = {name: getattr(settings, name) for name in ROUND_SETTINGS}
    if not context.in_control and settings != replace(state.settings, **open_to_players):
        raise Refusal("forbidden", "host_only")
    old = state.settings
    changes: list[Event] = [events.Configured(settings)]
    if settings.quiz != old.quiz:
        changes.append(own_quiz.choose(settings.quiz, context))
    if state.plan.parts and any(getattr(settings, n) != getattr(old, n) for n in OF_THE_NIGHT):
        changes.append(events.Planned(Plan(), afresh=True))
    new_start = (settings.preset, settings.autostart) != (old.preset, old.autostart)
    note_is_dealt_with = state.note == "quiz_gone" and settings.quiz is not None
    if not state.underway and (new_start or note_is_dealt_with):
        changes.append(events.LobbyOpened(settings.autostart))
    return changes


def _check_between_rounds(state: State) -> None:
    if (state.underway and not state.finished) or state.tie_break:
        raise Refusal("wrong_phase", "round_in_progress")
