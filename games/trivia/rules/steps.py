"""The steps of a round: lobby, any title card, the questions and their answers, the winners."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.contract import Event, PlayerDropped, Refusal, RoundFinished
from games.questions import Question
from games.questions.rounds import Plan

from ..settings import always_open
from . import events, evolve, marking, night, own_quiz, results, showing, tie_breaks
from .commands import Context
from .state import Note, State

WINNERS_SECONDS = 10
# For a reveal with an explanation to read, or typed answers to look through.
LONG_REVEAL_SECONDS = 12
# How long a room that starts by itself waits before it looks in an empty bank again.
RETRY_SECONDS = 15
# For a clip to load.
CLIP_LEEWAY_MS = 2_000


def next_step(state: State, context: Context) -> list[Event]:
    """What happens when this phase's time is up, or the host moves on."""
    match state.phase:
        case "lobby":
            return start_round(state, context)
        case "reading":
            return [open_question(state, state.number, state.question, context)]
        case "question" if not state.round.on_sheets:
            marks = marking.mark(state, state.number)
            return [events.QuestionClosed(), *marks, *_reveal(state, state.number, context)]
        case "finished":
            return _leave_the_podium(state, context)
        case _ if state.asked < state.round.length:
            return _go_on(state, context)
        case _ if state.sheets_are_open and state.round.revealed < state.asked:
            return [events.SheetsCollected(), *marking.mark_the_sheets(state)]
        case _:
            secret = next(_still_secret(state), None)
            return _reveal(state, secret, context) if secret else [_finish(state, context)]


def start_round(state: State, context: Context) -> list[Event]:
    settings, note = state.settings, None
    if state.finished and state.rounds_left:
        part = state.plan.parts[len(state.past) + 1]
        start = [*night.file_round(state), events.RoundStarted((), len(part.positions), part)]
    elif settings.quiz is not None:
        if not (start := own_quiz.start(state, settings.quiz, context)):
            return own_quiz.give_up(state)
        start[:0] = carry_over(state, context)
    else:
        deal = context.services.deal(settings, settings.questions)
        if not deal.questions:
            return _bank_is_empty(state, context)
        start, note = [*carry_over(state, context), events.RoundStarted(deal.questions)], deal.note
    first = _go_on(evolve.after(state, start), context, note)
    return [*_forgive_idlers(state, context), *drop_absentees(state), *start, *first]


def _go_on(state: State, context: Context, note: Note | None = None) -> list[Event]:
    """To the round's title card, or its next question or slide."""
    round, number = state.round, state.asked + 1
    is_its_place = state.asked == (round.part.prelude if round.part else 0)
    if (round.part or round.has_jokers) and is_its_place and state.phase != "intro":
        return [events.TitleShown()]
    if number <= len(round.questions):
        return [_ask(state, number, round.questions[number - 1], context, note)]
    question = own_quiz.deal_next(state, context)
    return [events.QuestionDealt(question), _ask(state, number, question, context)]


def _leave_the_podium(state: State, context: Context) -> list[Event]:
    if state.tie_break:
        return tie_breaks.next_step(state)
    if tie_breaks.is_due(state):
        return tie_breaks.ask_the_quizs(state, context)
    goes_on = state.settings.style.after_round == "new_round" and state.anyone_here
    if state.rounds_left or goes_on:
        return start_round(state, context)
    return to_the_lobby(state, _goes_on(state))


def to_the_lobby(state: State, self_starting: bool) -> list[Event]:
    """A night keeps its place, unless it is over. An abandoned round gives its jokers back."""
    first: list[Event] = []
    if not state.finished:
        first += map(events.JokerTurned, sorted(state.round.jokers))
    elif state.rounds_left:
        first += night.file_round(state)
    elif state.round.part:
        first.append(events.Planned(Plan(), afresh=True))
    return [*first, events.LobbyOpened(self_starting)]


def _still_secret(state: State) -> Iterator[int]:
    asked = range(state.round.revealed + 1, state.asked + 1)
    return (number for number in asked if state.round.questions[number - 1].payload.field)


def carry_over(state: State, context: Context) -> list[Event]:
    if state.carried or state.settings.drop_in:
        return []
    return [events.CarriedOver(context.services.earlier(), context.services.extra_time())]


def finish_now(state: State, context: Context) -> list[Event]:
    """An open question is dropped, since not all have had their time. Sheets count as they are."""
    if state.finished:
        return [night.cut_short(state, len(state.past) + 1)] if state.rounds_left else []
    changes: list[Event] = []
    if state.sheets_are_open:
        changes += (events.SheetsCollected(), *marking.mark_the_sheets(state))
    for number in _still_secret(state) if state.round.on_sheets else ():
        changes += _reveal(state, number, context)
    revealed = evolve.after(state, changes).round.revealed
    if not any(each.payload.field for each in state.round.questions[:revealed]):
        if state.past:
            return night.end_at_the_last_podium(state)
        raise Refusal("wrong_phase", "nothing_played")
    changes.append(events.RoundCutShort(revealed))
    finish = _finish(evolve.after(state, changes), context)
    return [*changes, replace(finish, ranked=results.is_ranked(state))]


def open_question(
    state: State, number: int, question: Question, context: Context, note: Note | None = None
) -> Event:
    deadline = after(state.settings.seconds_for(question), context)
    return events.QuestionOpened(number, context.now, deadline, note)


def replay(state: State, context: Context) -> list[Event]:
    """If the clock has not started, it waits again."""
    if not state.shows_a_question or not state.question.clip:
        raise Refusal("wrong_phase", "no_clip")
    if state.phase != "reading" or state.deadline is None:
        return [events.ClipReplayed()]
    return [events.ClipReplayed(), events.CountdownSet(context.now + _playing_time(state.question))]


def _reveal(state: State, number: int, context: Context) -> list[Event]:
    filtered = showing.filter_words(state, number, context)
    return [*filtered, events.Revealed(reveal_ends(state, context), number)]


def reveal_seconds(state: State) -> int | None:
    usual, question = state.settings.style.reveal_seconds, state.question
    takes_longer = question.explanation or question.payload.field == "text"
    return LONG_REVEAL_SECONDS if usual and takes_longer else usual


def reveal_ends(state: State, context: Context) -> int | None:
    return after(reveal_seconds(state), context)


def podium_ends(state: State, context: Context) -> int | None:
    stays = state.settings.style.after_round == "stay"
    return after(None if stays else WINNERS_SECONDS, context)


def is_deserted(state: State) -> bool:
    return not state.anyone_here and not state.settings.style.host_paced


def abort(state: State) -> Event:
    return events.LobbyOpened(_goes_on(state), "aborted")


def drop_absentees(state: State) -> list[Event]:
    if not state.settings.drop_in:
        return []
    return [PlayerDropped(player) for player in sorted(state.away)]


def default_settings(state: State) -> list[Event]:
    """In a room that is always open, the next stranger should not inherit what the last chose."""
    usual = always_open(state.settings.preset)
    return [events.Configured(usual)] if state.settings.drop_in and state.settings != usual else []


def after(seconds: int | None, context: Context) -> int | None:
    return None if seconds is None else context.now + seconds * 1000


def _ask(
    state: State, number: int, question: Question, context: Context, note: Note | None = None
) -> Event:
    if not question.payload.field:
        return events.SlideShown(number, _slide_ends(state, question, context))
    if state.settings.read_aloud and state.settings.style.host_paced:
        return events.QuestionShown(number, note)
    if question.clip:
        return events.QuestionShown(number, note, context.now + _playing_time(question))
    return open_question(state, number, question, context, note)


def _slide_ends(state: State, slide: Question, context: Context) -> int | None:
    usual = None if state.settings.style.host_paced else LONG_REVEAL_SECONDS
    ends = after(slide.seconds or usual, context)
    return ends and ends + _playing_time(slide)


def _playing_time(question: Question) -> int:
    clip = question.clip
    return round(1000 * (clip.end - clip.start)) + CLIP_LEEWAY_MS if clip else 0


def _bank_is_empty(state: State, context: Context) -> list[Event]:
    retry = state.settings.autostart
    countdown = events.CountdownSet(after(RETRY_SECONDS if retry else None, context))
    return [events.LobbyOpened(retry, "no_questions"), countdown]


def _forgive_idlers(state: State, context: Context) -> list[Event]:
    """With a clock or a host to move things on, everyone is waited for again."""
    settings = state.settings
    if not (settings.seconds and settings.timers) and not settings.style.host_paced:
        return []
    return [events.PlayerArrived(player, context.now) for player in sorted(state.idle - state.away)]


def _goes_on(state: State) -> bool:
    return state.settings.autostart or state.settings.style.after_round == "new_round"


def _finish(state: State, context: Context) -> RoundFinished:
    until = podium_ends(state, context)
    teams = tuple(results.team_standings(state))
    kept = not state.round.terms.rehearsal
    return RoundFinished(results.standings(state), until, results.is_ranked(state), teams, kept)
