"""What each screen may know. A field that is not listed here cannot reach one."""

import heapq
from collections.abc import Mapping

from msgspec import Struct

from games import contract
from games.contract import Person, Player, Summary
from games.contract.events import ranks_of
from games.questions import Given
from games.questions.projections import QuestionView

from .ranking import (
    contenders,
    on_the_board,
    places,
    ranking,
    until_players_change,
    until_scores_change,
)
from .rules import results, showing, steps
from .rules.scoring import is_for_points, streaks_after
from .rules.state import Cover, Factor, Note, Phase, Response, State, Team

LEADING = 5
# As in the browser, which draws the podium.
PODIUM_STEPS = 3
MEDALS = 3

WHOLE_BOARD_UP_TO = 50
TOP_OF_THE_BOARD = 20
TOP_OVERALL = 5
# Every screen gets the list, so a whole stadium that ties would cost its square.
WINNERS_LISTED = 1_000


class TeamRow(Struct, kw_only=True):
    team: Team
    score: int
    rank: int
    # False until one of its members has answered. Its rank then only sorts it last.
    placed: bool
    won: bool
    total: int
    total_rank: int


class Place(Struct):
    rank: int
    score: int
    team: Team


class Row(contract.Row, kw_only=True):
    team: Team | None
    score: int
    rank: int
    # At the podium, whether the player has a place. If not, their rank only sorts them last.
    placed: bool
    answered: bool
    away: bool


class OverallRow(Struct, kw_only=True):
    player: Player
    name: str
    total: int
    rank: int


class View(contract.TeamedView, kw_only=True):
    phase: Phase
    winner_count: int
    # At the podium, how many have a place and stayed to the end. They come first on the board.
    finalist_count: int
    # At the podium, whether anyone answered. If not, the round has no result.
    counted: bool
    round: int
    question: QuestionView | None
    # The question's number and how many there are, without the slides.
    progress: tuple[int, int]
    # It goes up whenever the question's clip is to play again.
    replays: int
    voided: list[int]
    answered: int
    board: list[Row]
    teams: list[TeamRow]
    overall: list[OverallRow]
    note: Note | None
    quiz: Cover | None

    def leading_teams(self) -> set[Team]:
        return leading(self.teams, on_podium=self.phase == "finished")


class You(contract.TimedYou, kw_only=True):
    score: int
    rank: int
    placed: bool
    total: int
    total_rank: int
    streak: int
    answer: Given | None
    # For this question; null until the preset and the kind let the player know.
    right: bool | None
    points: int | None
    # Whether a typed answer is wrong only until the host has looked at it.
    close: bool
    idle: bool
    time_factor: Factor


class Views:
    def __init__(self, state: State, people: Mapping[Player, Person]) -> None:
        self.state, self.people = state, people
        self._ranking = ranking(state)
        self._places = places(state)
        self._streaks = streaks_after(state, state.round.revealed)

    def public(self) -> View:
        state = self.state
        winners = _winners(state)
        moving = state.asking.is_open and state.round.terms.style.instant_results
        return View(
            phase=state.phase,
            turn=state.turn,
            deadline=state.deadline_for(None),
            winners=winners[:WINNERS_LISTED],
            winner_count=len(winners),
            finalist_count=len(state.round.finalists & self._places.keys()),
            counted=bool(self._places),
            round=state.earlier.rounds + 1,
            question=_question(state) if state.underway else None,
            progress=_progress(state),
            replays=state.round.replays,
            voided=sorted(state.round.void),
            answered=len(state.answers.keys() & state.players),
            board=[self._row(player) for player in (_top if moving else _settled_top)(state)],
            teams=team_rows(state),
            overall=[self._overall_row(player) for player in _leaders(state)],
            note=state.note,
            quiz=state.quiz,
        )

    def private(self, player: Player) -> You:
        state, ranks = self.state, self._ranking
        response = state.answers.get(player)
        known = response if response and self._may_know(response) else None
        right = known.right if known and state.number not in state.round.void else None
        return You(
            player=player,
            name=self.people[player].name,
            score=ranks.score(player),
            rank=ranks.rank(player),
            placed=player in self._places,
            team=(state.round.placed if state.finished else state.teams).get(player),
            total=ranks.total(player),
            total_rank=ranks.total_rank(player),
            streak=self._streak(player, right),
            answer=response.given if response else None,
            right=right,
            points=known.points if known else None,
            close=bool(known and right is False and state.question.payload.is_close(known.given)),
            idle=player in state.idle,
            deadline=state.deadline_for(player),
            time_factor=state.extra_time.get(player, 1),
        )

    def board(self) -> list[Row]:
        return [self._row(player) for player in _in_order(self.state, len(self.people))]

    def _may_know(self, response: Response) -> bool:
        at_once = response.right is not None and self.state.round.terms.style.instant_results
        return at_once or self.state.key_is_shown

    def _streak(self, player: Player, right: bool | None) -> int:
        """With the open question, once the player knows how they did in it."""
        streak = self._streaks.get(player, 0)
        if right is None or self.state.key_is_shown or not is_for_points(self.state.question):
            return streak
        return streak + 1 if right else 0

    def _row(self, player: Player) -> Row:
        person = self.people[player]
        return Row(
            player=player,
            name=person.name,
            guest=person.guest,
            team=self.state.round.placed.get(player, self.state.teams.get(player)),
            score=self._ranking.score(player),
            rank=self._ranking.rank(player),
            placed=player in self._places,
            answered=player in self.state.answers,
            away=player in self.state.away or player not in self.state.players,
        )

    def _overall_row(self, player: Player) -> OverallRow:
        total, rank = self._ranking.total(player), self._ranking.total_rank(player)
        return OverallRow(player=player, name=self.people[player].name, total=total, rank=rank)


def summary(state: State) -> Summary:
    gathering = state.asking.is_open or not state.underway
    news = state.settings, dict(state.extra_time), dict(state.round.adjustments)
    return Summary(state.settings.preset, state.underway, gathering, news)


def question_view(state: State) -> QuestionView:
    question, round = state.question, state.round
    seconds = round.terms.seconds_for(question) if question.payload.field else question.seconds
    view = QuestionView.asking(question, state.number, round.length, seconds)
    view.removed, view.void = sorted(state.asking.removed), state.number in round.void
    if state.phase == "reading":
        view.withhold_choices(question)
    if state.key_is_shown:
        answers = state.answers.values()
        right = [each.given for each in answers if each.right]
        view.reveal(question, [each.given for each in answers], right, showing.on_screen(state))
        view.reveal_seconds = steps.reveal_seconds(state)
    return view


def has_shown(state: State, id: str) -> bool:
    """Of a picture or a clip. The latest first, since that is the one that screens ask for."""
    asked = (state.round.questions[at] for at in reversed(range(state.number)))
    return any(id in each.pictures or (each.clip and each.clip.id == id) for each in asked)


def _progress(state: State) -> tuple[int, int]:
    round = state.round
    slides = state.quiz.slides if state.quiz and not state.finished else round.slides
    return state.number - round.slides, round.length - slides


@until_players_change
def team_rows(state: State) -> list[TeamRow]:
    standings, earlier = results.team_standings(state), state.earlier.teams
    totals = {
        each.team: earlier.get(each.team, 0) + each.score
        for each in standings
        if each.took_part or each.team in earlier
    }
    teams_of = state.round.placed if state.finished else state.teams
    stayed = {teams_of.get(player) for player in contenders(state)} if standings else set()
    merits = {team: (team in stayed, total) for team, total in totals.items()}
    rank_of = ranks_of(merits.values())
    rows = (
        TeamRow(
            team=each.team,
            score=each.score,
            rank=each.rank,
            placed=each.took_part,
            won=each.won and state.finished,
            total=totals.get(each.team, 0),
            total_rank=rank_of[merits[each.team]] if each.team in totals else len(totals) + 1,
        )
        for each in standings
    )
    return sorted(rows, key=lambda row: (row.rank, row.total_rank, row.team))


def leading(rows: list[TeamRow], *, on_podium: bool) -> set[Team]:
    """The best of this round and of the night. On their podiums, nobody who ties is left out."""
    this_round = [Place(row.rank, row.score, row.team) for row in rows]
    overall = [Place(row.total_rank, row.total, row.team) for row in rows]
    overall.sort(key=lambda place: place.rank)
    shown = this_round[:LEADING] + overall[:LEADING]
    if on_podium:
        shown += _on_steps(this_round) + _on_steps(overall)
    return {place.team for place in shown}


def _on_steps(places: list[Place]) -> list[Place]:
    placed = [place for place in places if place.rank <= MEDALS or place.score > 0]
    steps = sorted({place.rank for place in placed})[:PODIUM_STEPS]
    return [place for place in placed if place.rank in steps]


def _in_order(state: State, count: int) -> list[Player]:
    ranks, finished = ranking(state), state.finished

    def place(player: Player) -> tuple[int, Player]:
        return ranks.rank(player) if finished else -ranks.score(player), player

    return heapq.nsmallest(count, on_the_board(state), key=place)


def _top(state: State) -> list[Player]:
    top = _in_order(state, WHOLE_BOARD_UP_TO + 1)
    return top if len(top) <= WHOLE_BOARD_UP_TO else top[:TOP_OF_THE_BOARD]


_settled_top = until_players_change(_top)
_question = until_scores_change(question_view)


@until_scores_change
def _winners(state: State) -> list[Player]:
    return [player for player, standing in places(state).items() if standing.won]


@until_players_change
def _leaders(state: State) -> list[Player]:
    if not state.earlier.rounds:
        return []
    total = ranking(state).total
    return heapq.nsmallest(TOP_OVERALL, contenders(state), key=lambda each: (-total(each), each))
