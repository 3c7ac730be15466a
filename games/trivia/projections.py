"""What each screen may know. A field that is not listed here cannot reach one."""

import heapq
from collections.abc import Mapping

from msgspec import UNSET, Struct, UnsetType

from games import contract
from games.contract import Person, Player, Summary
from games.quizzes.items import Kind

from .ranking import (
    contenders,
    on_the_board,
    places,
    ranking,
    until_players_change,
    until_scores_change,
)
from .rules import results, scoring, steps
from .rules.kinds import kind_of
from .rules.scoring import is_for_points, streaks_after
from .rules.state import Cover, Factor, Given, Note, Phase, Response, State, Team
from .settings import Difficulty

LEADING = 5
# As in the browser, which draws the podium.
PODIUM_STEPS = 3
MEDALS = 3

WHOLE_BOARD_UP_TO = 50
TOP_OF_THE_BOARD = 20
TOP_OVERALL = 5
# Every screen gets the list, so a whole stadium that ties would cost its square.
WINNERS_LISTED = 1_000


class PictureView(Struct):
    id: str
    alt: str


class GivenView(Struct):
    text: str
    count: int
    right: bool


class QuestionView(Struct, kw_only=True):
    number: int
    of: int
    kind: Kind
    text: str
    choices: tuple[str, ...]
    removed: list[int]
    seconds: int | None
    weight: int
    picture: PictureView | None
    category: int | None
    difficulty: Difficulty | None
    source: str
    void: bool
    # From the reveal on.
    correct: tuple[int, ...] | UnsetType = UNSET
    spread: list[int] | UnsetType = UNSET
    given: list[GivenView] | UnsetType = UNSET
    right_count: int | UnsetType = UNSET
    tolerance: float | UnsetType | None = UNSET
    explanation: str | UnsetType = UNSET
    reveal_seconds: int | UnsetType | None = UNSET


def question_view(state: State) -> QuestionView:
    question, kind = state.question, kind_of(state.question)
    view = QuestionView(
        number=state.number,
        of=state.length,
        kind=question.kind,
        text=question.text,
        choices=() if kind.secret_choices or state.phase == "reading" else question.choices,
        removed=sorted(state.removed),
        seconds=state.seconds,
        weight=question.weight,
        picture=PictureView(question.picture, question.alt) if question.picture else None,
        category=question.category,
        difficulty=question.difficulty,
        source=question.source,
        void=state.number in state.void,
    )
    if state.revealed:
        responses = state.answers.values()
        view.choices, view.correct = question.choices, question.correct
        view.spread = kind.spread([response.given for response in responses])
        view.given = _commonest(state)
        view.right_count = sum(response.right is True for response in responses)
        view.tolerance, view.explanation = question.tolerance, question.explanation
        view.reveal_seconds = steps.reveal_seconds(state)
    return view


def _commonest(state: State) -> list[GivenView]:
    kind, responses = kind_of(state.question), state.answers.values()
    commonest = kind.commonest([response.given for response in responses], state.shown)
    if not commonest:
        return []
    is_right = kind.judge([response.given for response in responses if response.right])
    return [
        GivenView(kind.in_words(given), count, bool(is_right(given))) for given, count in commonest
    ]


def has_shown(state: State, picture_id: str) -> bool:
    """The latest first, since that is the one that screens ask for."""
    return any(state.questions[at].picture == picture_id for at in reversed(range(state.number)))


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


@until_players_change
def team_rows(state: State) -> list[TeamRow]:
    standings, earlier = results.team_standings(state), state.earlier.teams
    totals = {
        each.team: earlier.get(each.team, 0) + each.score
        for each in standings
        if each.took_part or each.team in earlier
    }
    teams_of = state.placed if state.phase == "finished" else state.teams
    stayed = {teams_of.get(player) for player in contenders(state)} if standings else set()
    merits = {team: (team in stayed, total) for team, total in totals.items()}
    rank_of = scoring.ranks(merits.values())
    rows = (
        TeamRow(
            team=each.team,
            score=each.score,
            rank=each.rank,
            placed=each.took_part,
            won=each.won and state.phase == "finished",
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
    idle: bool
    time_factor: Factor


class Views:
    def __init__(self, state: State, people: Mapping[Player, Person]) -> None:
        self.state, self.people = state, people
        self._ranking = ranking(state)
        self._places = places(state)
        self._streaks = streaks_after(state, state.played)

    def public(self) -> View:
        state = self.state
        winners = _winners(state)
        moving = state.phase == "question" and state.terms.style.instant_results
        return View(
            phase=state.phase,
            turn=state.turn,
            deadline=state.deadline_for(None),
            winners=winners[:WINNERS_LISTED],
            winner_count=len(winners),
            finalist_count=len(state.finalists & self._places.keys()),
            counted=bool(self._places),
            round=state.earlier.rounds + 1,
            question=_question(state) if state.underway else None,
            voided=sorted(state.void),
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
        right = known.right if known and state.number not in state.void else None
        return You(
            player=player,
            name=self.people[player].name,
            score=ranks.score(player),
            rank=ranks.rank(player),
            placed=player in self._places,
            team=(state.placed if state.phase == "finished" else state.teams).get(player),
            total=ranks.total(player),
            total_rank=ranks.total_rank(player),
            streak=self._streak(player, right),
            answer=response.given if response else None,
            right=right,
            points=known.points if known else None,
            idle=player in state.idle,
            deadline=state.deadline_for(player),
            time_factor=state.extra_time.get(player, 1),
        )

    def board(self) -> list[Row]:
        return [self._row(player) for player in _in_order(self.state, len(self.people))]

    def _may_know(self, response: Response) -> bool:
        at_once = response.right is not None and self.state.terms.style.instant_results
        return at_once or self.state.revealed

    def _streak(self, player: Player, right: bool | None) -> int:
        """With the open question, once the player knows how they did in it."""
        streak = self._streaks.get(player, 0)
        if right is None or self.state.revealed or not is_for_points(self.state.question):
            return streak
        return streak + 1 if right else 0

    def _row(self, player: Player) -> Row:
        person = self.people[player]
        return Row(
            player=player,
            name=person.name,
            guest=person.guest,
            team=self.state.placed.get(player, self.state.teams.get(player)),
            score=self._ranking.score(player),
            rank=self._ranking.rank(player),
            placed=player in self._places,
            answered=player in self.state.answers,
            away=player in self.state.away or player not in self.state.players,
        )

    def _overall_row(self, player: Player) -> OverallRow:
        total, rank = self._ranking.total(player), self._ranking.total_rank(player)
        return OverallRow(player=player, name=self.people[player].name, total=total, rank=rank)


def _in_order(state: State, count: int) -> list[Player]:
    ranks, finished = ranking(state), state.phase == "finished"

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


def summary(state: State) -> Summary:
    return Summary(variant=state.settings.preset, underway=state.underway)
