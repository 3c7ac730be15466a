"""Turns each command into events, or refuses it."""

from msgspec.structs import replace

from games import contract
from games.contract import Command, Event, Permissions, Player, Refusal

from ..settings import ROUND_SETTINGS, Settings
from . import corrections, events, flow, marking, own_quiz, revising, showing, steps
from .commands import (
    Accept,
    Adjust,
    Answer,
    Context,
    ExtendTime,
    Finish,
    MarkAnswer,
    QuestionChanged,
    QuizChanged,
    Replay,
    ShowAnswer,
    Stop,
    Strike,
    Void,
)
from .state import State


def decide(state: State, command: Command, context: Context) -> list[Event]:
    match command:
        case Answer():
            return [marking.answer(state, command, context)]
        case Accept(text=text, save=True):
            return _with_time_to_look(state, marking.save_to_quiz(state, text, context), context)
        case MarkAnswer(number, text, share):
            return _with_time_to_look(
                state, marking.rule(state, number, text, share, context), context
            )
        case Accept(text=text):
            return _with_time_to_look(state, marking.accept(state, text, context), context)
        case ShowAnswer(text=text):
            return _with_time_to_look(state, showing.show(state, text, context), context)
        case Strike(text=text):
            return _with_time_to_look(state, showing.strike(state, text), context)
        case Replay():
            return steps.replay(state, context)
        case Adjust(player) | ExtendTime(player) if _is_own_favour(player, context):
            raise Refusal("forbidden", "not_for_yourself")
        case ExtendTime(player, factor):
            if player not in state.players:
                raise Refusal("invalid", "no_such_player")
            return [events.TimeExtended(player, factor)]
        case contract.Start():
            return _start(state, context)
        case contract.Advance() | Stop() | Finish() | Void() | Adjust() if not state.underway:
            raise Refusal("wrong_phase", "not_started")
        case contract.Advance():
            return steps.next_step(state, context)
        case Finish():
            return steps.finish_now(state, context)
        case Void():
            return _with_time_to_look(state, corrections.void(state, command), context)
        case Adjust():
            return _with_time_to_look(state, corrections.adjust(state, command), context)
        case Stop():
            return [events.LobbyOpened(self_starting=state.settings.drop_in)]
        case contract.Reconfigured(settings):
            return _configure(state, settings, context)
        case contract.Joined(player) | contract.CameBack(player):
            is_news = player not in state.players or player in state.away or player in state.idle
            arrival = [events.PlayerArrived(player, context.now)] if is_news else []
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
        case contract.Closing(room_closes=True) if state.round.revealed:
            return steps.finish_now(state, context)
        case QuestionChanged(id):
            return revising.revise(state, id, context)
        case QuizChanged(id) if id == state.settings.quiz and not state.underway:
            return own_quiz.look_again(state, id, context)
        case _:
            return []


def permissions(state: State) -> Permissions:
    style = state.settings.style
    configure = ("configure",) if style.players_configure else ()
    cut_short = ("start",) if not state.underway and state.deadline is not None else ()
    return Permissions(player_controls=configure + cut_short, deputy=not style.host_paced)


def _is_own_favour(player: Player, context: Context) -> bool:
    """A deputy is only a contestant who has been here longest, and extra time is still ranked."""
    return player == context.player and not context.is_host


def _with_time_to_look(state: State, changes: list[Event], context: Context) -> list[Event]:
    """The host may want to change more, and the room to see what changed."""
    if not changes or not state.key_is_shown or state.phase == "slide":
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
    new_start = (settings.preset, settings.autostart) != (old.preset, old.autostart)
    note_is_dealt_with = state.note == "quiz_gone" and settings.quiz is not None
    if not state.underway and (new_start or note_is_dealt_with):
        changes.append(events.LobbyOpened(settings.autostart))
    return changes


def _check_between_rounds(state: State) -> None:
    if state.underway and not state.finished:
        raise Refusal("wrong_phase", "round_in_progress")
