"""The steps of a round: lobby, then question and reveal in turn, then the winners."""

from games.contract import Event, PlayerDropped, Refusal, RoundFinished
from games.questions import Question

from ..settings import always_open
from . import events, marking, own_quiz, results, showing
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
        case "question":
            return [
                events.QuestionClosed(),
                *marking.mark(state, state.number),
                *showing.filter_words(state, context),
                reveal(state, context),
            ]
        case "reveal" | "slide" if state.number == state.round.length:
            return [_finish(state, context)]
        case "reveal" | "slide" if state.round.undealt:
            question = own_quiz.deal_next(state, context)
            asking = _ask(state, state.number + 1, question, context)
            return [events.QuestionDealt(question), asking]
        case "reveal" | "slide":
            return [_ask(state, state.number + 1, state.round.questions[state.number], context)]
        case "finished" if state.settings.style.after_round == "new_round" and state.anyone_here:
            return start_round(state, context)
        case "finished":
            return [events.LobbyOpened(_goes_on(state))]


def start_round(state: State, context: Context) -> list[Event]:
    settings = state.settings
    if settings.quiz is None:
        deal = context.services.deal(settings, settings.questions)
    else:
        deal = own_quiz.deal(settings.quiz, settings.shuffle, context)
    if not deal.questions:
        return _bank_is_empty(state, context) if settings.quiz is None else own_quiz.give_up(state)
    return [
        *_forgive_idlers(state, context),
        *drop_absentees(state),
        *([events.QuizShown(deal.quiz)] if deal.quiz != state.quiz else []),
        *carry_over(state, context),
        events.RoundStarted(deal.questions, deal.undealt),
        _ask(state, 1, deal.questions[0], context, deal.note),
    ]


def carry_over(state: State, context: Context) -> list[Event]:
    if state.carried or state.settings.drop_in:
        return []
    return [events.CarriedOver(context.services.earlier(), context.services.extra_time())]


def finish_now(state: State, context: Context) -> list[Event]:
    """A question that has not been revealed is dropped, since not all have had their time."""
    if state.finished:
        return []
    if not state.round.revealed:
        raise Refusal("wrong_phase", "nothing_played")
    return [events.RoundCutShort(state.round.revealed), _finish(state, context)]


def open_question(
    state: State, number: int, question: Question, context: Context, note: Note | None = None
) -> Event:
    deadline = after(state.settings.seconds_for(question), context)
    return events.QuestionOpened(number, context.now, deadline, note)


def replay(state: State, context: Context) -> list[Event]:
    """If the clock has not started, it waits again."""
    if state.finished or not (state.number and state.question.clip):
        raise Refusal("wrong_phase", "no_clip")
    if state.phase != "reading" or state.deadline is None:
        return [events.ClipReplayed()]
    return [events.ClipReplayed(), events.CountdownSet(context.now + _playing_time(state.question))]


def reveal(state: State, context: Context) -> Event:
    return events.Revealed(reveal_ends(state, context))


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


def _finish(state: State, context: Context) -> Event:
    until = podium_ends(state, context)
    teams = tuple(results.team_standings(state))
    return RoundFinished(results.standings(state), until, results.is_ranked(state), teams)
