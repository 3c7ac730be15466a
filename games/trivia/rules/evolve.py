"""Records each fact in the state. No rule belongs here, or old events would change meaning."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from games.contract import Event, Player, PlayerDropped, Points, RoundFinished, whole_if_possible

from . import events
from .state import Asking, Hold, Note, Phase, Response, Round, State, TieBreak

Copied = TypeVar("Copied", bound=Struct)


def evolve(state: State, event: Event) -> None:
    _forget_ranks(state, event)
    if isinstance(event, events.Correction):
        _correct(state.at_podium(event.podium), event)
    else:
        _of_the_question(state, event)


def after(state: State, changes: Iterable[Event]) -> State:
    """A copy, as these changes would leave it, for rules that must look a step ahead."""
    trial = _copied(state)
    trial.round, trial.asking, trial.past = _copied(state.round), _copied(state.asking), []
    trial.round.responses = [dict(each) for each in state.round.responses]
    for event in changes:
        evolve(trial, event)
    return trial


def _copied(whole: Copied) -> Copied:
    return type(whole)(**{name: copy(value) for name, value in asdict(whole).items()})


def _of_the_question(state: State, event: Event) -> None:
    round = state.round
    match event:
        case events.Answered(player, response, None):
            _answer(state, player, response)
        case events.Answered(player, response, int(number)):
            round.responses[number - 1][player] = response
        case events.QuestionShown(number, note, until):
            _begin_question(state, "reading", number, note)
            state.deadline = until
        case events.SlideShown(number, until):
            _begin_question(state, "slide", number, None)
            state.deadline, round.slides = until, round.slides + 1
            # On sheets, the questions before it may still be secret.
            round.revealed += round.revealed == number - 1
        case events.ClipReplayed():
            round.replays += 1
        case events.QuestionOpened(number, at, deadline, note):
            _begin_question(state, "question", number, note)
            awaited = state.players - state.away - state.idle - state.on_paper
            state.asking = Asking(is_open=True, opened_at=at, awaited=awaited)
            state.deadline = deadline
        case events.ChoiceRemoved(choice):
            state.asking.removed.append(choice)
        case events.QuestionClosed():
            state.asking.is_open, state.asking.awaited, state.deadline = False, set(), None
        case events.SheetsCollected():
            _enter(state, "marking", None)
            round.collected = True
        case events.Revealed(until, number):
            round.revealed = number or state.asked
            _enter(state, "reveal", until)
            state.asking.shown = []
            for player, response in state.answers.items():
                _add(round.scores, player, response.points)
        case events.AnswerShown(text):
            state.asking.shown.append(text)
        case events.AnswersStruck(texts):
            round.struck += texts
        case _:
            _of_players(state, event)


def _of_players(state: State, event: Event) -> None:
    match event:
        case events.PlayerArrived(player, at, computer, on_paper):
            state.computers.update([player] * computer)
            state.on_paper.update([player] * on_paper)
            _arrive(state, player, at)
        case events.PlayerTeamed(player, team):
            state.teams.pop(player, None)
            state.teams.update({} if team is None else {player: team})
        case events.TimeExtended(player, 1):
            state.extra_time.pop(player, None)
        case events.TimeExtended(player, factor):
            state.extra_time[player] = factor
        case events.PlayerWentAway(player):
            state.away.add(player)
            state.asking.awaited.discard(player)
        case events.PlayerLeft(player, kicked=True):
            _leave(state, player)
            _kick(state.round, player)
        case events.PlayerLeft(player) | PlayerDropped(player):
            _leave(state, player)
        case events.KickUndone(player):
            _undo_kick(state.round, player)
        case events.PlayersFellIdle(players):
            state.idle.update(players)
            state.asking.awaited.difference_update(players)
        case _:
            _of_the_round(state, event)


def _of_the_round(state: State, event: Event) -> None:
    round = state.round
    match event:
        case events.Configured(settings):
            state.settings = settings
        case events.QuizShown(quiz):
            state.quiz = quiz
        case events.CarriedOver(earlier, extra_time):
            state.earlier, state.extra_time, state.carried = earlier, dict(extra_time), True
        case events.LobbyOpened(self_starting, note):
            _enter(state, "lobby", None)
            _begin_round(state)
            state.self_starting, state.note = self_starting, note
        case events.CountdownSet(until):
            state.deadline, state.hold = until, None
        case events.RoundStarted(questions, undealt, part):
            _begin_round(state)
            # In a night every table has a place, even with a blank sheet.
            placed = state.players if part else state.on_paper
            state.round.part, state.round.scores = part, dict.fromkeys(placed, 0)
            state.round.questions, state.round.undealt = list(questions), undealt
        case events.QuestionDealt(question):
            round.questions.append(question)
            round.undealt -= 1
        case events.RoundHeld(at):
            state.hold = Hold(at, frozenset(state.players))
        case events.RoundResumed(at):
            _resume(state, at)
        case events.RoundCutShort(count):
            del round.questions[count:], round.responses[count:]
            round.undealt, round.void = 0, {number for number in round.void if number <= count}
            state.asking.removed = []
        case RoundFinished(standings, until):
            _enter(state, "finished", until)
            round.placed = {each.player: state.teams.get(each.player) for each in standings}
            round.finalists = round.placed.keys() & state.players
            state.note, state.carried, round.last_turn = None, False, state.turn
        case _:
            _of_the_night(state, event)


def _of_the_night(state: State, event: Event) -> None:
    match event:
        case events.Planned(plan, afresh):
            state.plan = plan
            if afresh:
                state.past, state.spent_jokers, state.carried = [], set(), False
        case events.RoundFiled():
            state.past.append(state.round)
        case events.RoundUnfiled():
            _enter(state, "finished", None)
            state.memo.forget_from(1)
            state.round, state.carried = state.past.pop(), False
        case events.TotalsCorrected(earlier):
            state.earlier = earlier
        case events.TitleShown():
            _enter(state, "intro", None)
        case events.TableShown(hides):
            state.table_hides = hides
        case events.TieBreakAsked(question, sides, from_the_quiz):
            _enter(state, "finished", None)
            state.tie_break = TieBreak(question, sides)
            state.plan = replace(state.plan, tie_breaks=state.plan.tie_breaks[from_the_quiz:])
        case events.TieBreakGuessed(side, number) if state.tie_break:
            state.tie_break.guesses[side] = number
        case events.TieBreakRevealed() if asked := state.tie_break:
            _enter(state, "finished", None)
            state.tie_break = replace(asked, revealed=True)
        case events.TieBreakEnded():
            _enter(state, "finished", None)
        case events.TieOrdered(order):
            state.round.tie_order = order


def _correct(state: State, event: Event) -> None:
    round = state.round
    match event:
        case events.QuestionReplaced(number, question):
            state.memo.forget_from(number)
            round.questions[number - 1] = question
        case events.Marked(responses, number):
            _remark(state, number or state.number, responses)
        case events.Voided():
            _void(state, event)
        case events.Adjusted(player, points):
            _add(round.adjustments, player, points)
            _add(round.scores, player, points)
        case events.BonusGiven(team, points):
            _add(round.bonuses, team, points)
        case events.JokerTurned(side):
            round.jokers ^= {side}
            state.spent_jokers ^= {side}
        case events.ScoreWritten(player, points, worth):
            round.written[player], round.scores[player] = points, worth
            _add(round.scores, player, round.adjustments.get(player, 0))
            if state.finished and player not in round.placed:
                round.placed[player] = state.teams.get(player)
                round.finalists.add(player)


def _add(scores: dict[int, Points], whose: int, points: Points) -> None:
    scores[whose] = whole_if_possible(scores.get(whose, 0) + points)


def _forget_ranks(state: State, event: Event) -> None:
    """Answers and joins come in crowds, so they keep the ranks wherever those still hold."""
    match event:
        case events.Answered() | events.PlayerWentAway():
            return
        case events.PlayerArrived(player) if player in state.players:
            return
        case events.PlayerArrived(player) if _has_played(state, player):
            state.memo.of_scores.clear()
        case events.PlayerArrived() | events.PlayerTeamed():
            pass
        case _:
            state.memo.of_scores.clear()
    state.memo.of_players.clear()


def _has_played(state: State, player: Player) -> bool:
    known = (state.round.scores, state.answers, state.earlier.players, state.round.placed)
    return any(player in each for each in known)


def _enter(state: State, phase: Phase, deadline: int | None) -> None:
    state.phase, state.deadline, state.hold = phase, deadline, None
    state.asking.is_open, state.asking.awaited = False, set()
    state.tie_break = state.table_hides = None
    state.turn += 1


def _begin_round(state: State) -> None:
    state.memo.forget_from(1)
    title = state.quiz.title if state.quiz else ""
    state.round = Round(terms=state.settings, title=title, first_turn=state.turn + 1)


def _begin_question(state: State, phase: Phase, number: int, note: Note | None) -> None:
    _enter(state, phase, None)
    state.round.responses[number - 1 :] = [{}]
    state.asking, state.note = Asking(), note


def _resume(state: State, at: int) -> None:
    held, asking = at - state.hold.since if state.hold else 0, state.asking
    state.hold = None
    if state.deadline is not None:
        state.deadline += held
    asking.opened_at += held
    asking.waiting_since += held
    asking.arrived = {player: time + held for player, time in asking.arrived.items()}


def _remark(state: State, number: int, responses: Mapping[Player, Response]) -> None:
    state.memo.forget_from(number)
    round = state.round
    for player, response in responses.items() if number <= round.revealed else ():
        _add(round.scores, player, response.points - round.responses[number - 1][player].points)
    round.responses[number - 1].update(responses)


def _void(state: State, event: events.Voided) -> None:
    round = state.round
    round.void = round.void | {event.number} if event.void else round.void - {event.number}
    state.memo.forget_from(event.number)
    for number, changed in event.points.items():
        old = round.responses[number - 1]
        _remark(state, number, {who: replace(old[who], points=n) for who, n in changed.items()})


def _answer(state: State, player: Player, response: Response) -> None:
    if not state.answers or player not in state.asking.arrived:
        state.asking.waiting_since = state.asking.opened_at + response.elapsed
    state.answers[player] = response
    state.asking.awaited.discard(player)
    state.idle.discard(player)


def _take_seat(state: State, player: Player) -> None:
    # If they still have a team, a `PlayerTeamed` follows.
    state.teams.pop(player, None)
    is_new = player not in state.round.scores and player not in state.answers
    over = state.asked if state.round.collected else state.round.revealed
    if is_new and over and not state.finished:
        state.round.missed.setdefault(player, over)


def _arrive(state: State, player: Player, at: int) -> None:
    if player not in state.players:
        _take_seat(state, player)
    state.players.add(player)
    state.away.discard(player)
    state.idle.discard(player)
    if state.asking.is_open and player not in state.answers and player not in state.on_paper:
        state.asking.awaited.add(player)
        state.asking.arrived.setdefault(player, at)


def _leave(state: State, player: Player) -> None:
    if player in state.players and state.underway:
        # So that coming back does not make them a latecomer, whose silence would be forgiven.
        state.round.missed.setdefault(player, 0)
    for group in (state.players, state.away, state.idle, state.computers, state.on_paper):
        group.discard(player)
    state.asking.awaited.discard(player)


def _kick(round: Round, player: Player) -> None:
    round.kicked.add(player)
    if player in round.finalists:
        round.finalists.remove(player)
        round.struck_off.add(player)


def _undo_kick(round: Round, player: Player) -> None:
    round.kicked.discard(player)
    if player in round.struck_off:
        round.struck_off.remove(player)
        round.finalists.add(player)
