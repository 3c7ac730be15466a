"""Records each fact in the state. No rule belongs here, or old events would change meaning."""

from msgspec.structs import replace

from games.contract import Event, Player, PlayerDropped, RoundFinished

from . import events
from .state import Note, Phase, Response, State


def evolve(state: State, event: Event) -> None:
    _forget(state, event)
    _forget_running_figures(state, event)
    match event:
        case events.Configured(settings):
            state.settings = settings
        case events.QuizShown(quiz):
            state.quiz = quiz
        case events.PlayerArrived(player, at):
            _arrive(state, player, at)
        case events.PlayerTeamed(player, team):
            state.teams.pop(player, None)
            state.teams.update({} if team is None else {player: team})
        case events.TimeExtended(player, 1):
            state.extra_time.pop(player, None)
        case events.TimeExtended(player, factor):
            state.extra_time[player] = factor
        case events.CarriedOver(earlier, extra_time):
            state.earlier, state.extra_time, state.carried = earlier, dict(extra_time), True
        case events.PlayerWentAway(player):
            state.away.add(player)
            state.awaited.discard(player)
        case events.PlayerLeft(player, kicked):
            _leave(state, player)
            if kicked:
                _kick(state, player)
        case events.KickUndone(player):
            _undo_kick(state, player)
        case PlayerDropped(player):
            _leave(state, player)
        case events.PlayersFellIdle(players):
            state.idle.update(players)
            state.awaited.difference_update(players)
        case events.LobbyOpened(self_starting, note):
            _enter(state, "lobby", None)
            _clear_round(state)
            state.self_starting, state.note = self_starting, note
        case events.CountdownSet(until):
            state.deadline, state.held_since = until, None
        case events.RoundHeld(at):
            state.held_since, state.held_for = at, set(state.players)
        case events.RoundResumed(at):
            _resume(state, at)
        case events.RoundStarted(questions, undealt):
            _clear_round(state)
            state.undealt = undealt
            state.questions, state.terms = list(questions), state.settings
            state.title = state.quiz.title if state.quiz else ""
        case events.QuestionDealt(question):
            state.questions.append(question)
            state.undealt -= 1
        case events.RoundCutShort(count):
            state.undealt = 0
            del state.questions[count:], state.responses[count:]
            state.void = {number for number in state.void if number <= count}
            state.removed = []
        case events.QuestionShown(number, note):
            _enter(state, "reading", None)
            _begin_question(state, number, note)
        case events.QuestionOpened():
            _open_question(state, event)
        case events.QuestionReplaced(number, question):
            state.questions[number - 1] = question
        case events.Answered(player, response):
            _answer(state, player, response)
        case events.ChoiceRemoved(choice):
            state.removed.append(choice)
        case events.Revealed(until):
            _enter(state, "reveal", until)
            for player, response in state.answers.items():
                state.scores[player] = state.scores.get(player, 0) + response.points
        case events.Marked(responses):
            for player, response in responses.items():
                state.scores[player] += response.points - state.answers[player].points
            state.answers.update(responses)
        case events.AnswerShown(text):
            state.shown.append(text)
        case events.Voided():
            _void(state, event)
        case events.Adjusted(player, points):
            state.adjustments[player] = state.adjustments.get(player, 0) + points
            state.scores[player] = state.scores.get(player, 0) + points
        case RoundFinished(standings, until):
            _enter(state, "finished", until)
            state.placed = {each.player: state.teams.get(each.player) for each in standings}
            state.finalists = state.placed.keys() & state.players
            state.note, state.carried = None, False


def _forget(state: State, event: Event) -> None:
    """What comes in crowds must not make views rank the room again."""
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


def _forget_running_figures(state: State, event: Event) -> None:
    match event:
        case events.RoundStarted() | events.LobbyOpened():
            state.memo.forget_from(1)
        case events.Voided(number) | events.QuestionReplaced(number):
            state.memo.forget_from(number)
        case events.Marked():
            state.memo.forget_from(state.number)


def _has_played(state: State, player: Player) -> bool:
    known = (state.scores, state.answers, state.earlier.players, state.placed)
    return any(player in each for each in known)


def _enter(state: State, phase: Phase, deadline: int | None) -> None:
    state.phase, state.deadline, state.awaited = phase, deadline, set()
    state.held_since = None
    state.turn += 1


def _resume(state: State, at: int) -> None:
    held, state.held_since = at - (state.held_since or at), None
    state.opened_at += held
    state.waiting_since += held
    if state.deadline is not None:
        state.deadline += held
    state.arrived = {player: time + held for player, time in state.arrived.items()}


def _clear_round(state: State) -> None:
    state.undealt = 0
    state.questions, state.responses, state.scores, state.finalists = [], [], {}, set()
    state.kicked, state.struck_off, state.void = set(), set(), set()
    state.adjustments, state.missed, state.placed = {}, {}, {}


def _begin_question(state: State, number: int, note: Note | None) -> None:
    state.responses[number - 1 :] = [{}]
    state.removed, state.shown, state.note = [], [], note


def _open_question(state: State, event: events.QuestionOpened) -> None:
    _enter(state, "question", event.deadline)
    _begin_question(state, event.number, event.note)
    state.opened_at, state.arrived = event.at, {}
    state.awaited = state.players - state.away - state.idle


def _answer(state: State, player: Player, response: Response) -> None:
    if not state.answers or player not in state.arrived:
        state.waiting_since = state.opened_at + response.elapsed
    state.answers[player] = response
    state.awaited.discard(player)
    state.idle.discard(player)


def _void(state: State, event: events.Voided) -> None:
    state.void = state.void | {event.number} if event.void else state.void - {event.number}
    for number, changed in event.points.items():
        responses = state.responses[number - 1]
        for player, points in changed.items():
            if number <= state.played:
                state.scores[player] += points - responses[player].points
            responses[player] = replace(responses[player], points=points)


def _take_seat(state: State, player: Player) -> None:
    # Their team, if they still have one, is told afresh.
    state.teams.pop(player, None)
    is_new = player not in state.scores and player not in state.answers
    if is_new and state.played and state.phase != "finished":
        state.missed.setdefault(player, state.played)


def _arrive(state: State, player: Player, at: int) -> None:
    if player not in state.players:
        _take_seat(state, player)
    state.players.add(player)
    state.away.discard(player)
    state.idle.discard(player)
    if state.phase == "question" and player not in state.answers:
        state.awaited.add(player)
        state.arrived.setdefault(player, at)


def _leave(state: State, player: Player) -> None:
    if player in state.players and state.underway:
        # So that coming back does not make them a latecomer, whose silence would be forgiven.
        state.missed.setdefault(player, 0)
    for group in (state.players, state.away, state.idle, state.awaited):
        group.discard(player)


def _kick(state: State, player: Player) -> None:
    state.kicked.add(player)
    if player in state.finalists:
        state.finalists.remove(player)
        state.struck_off.add(player)


def _undo_kick(state: State, player: Player) -> None:
    state.kicked.discard(player)
    if player in state.struck_off:
        state.struck_off.remove(player)
        state.finalists.add(player)
