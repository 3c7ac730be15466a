"""What each screen may know. A field that is not listed here cannot reach one."""

import heapq
from collections.abc import Mapping
from itertools import chain
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from games import contract
from games.contract import Person, Player, Points, Summary, whole_if_possible
from games.contract.events import ranks_of
from games.questions import Given
from games.questions.projections import QuestionView

from .ranking import (
    on_the_board,
    places,
    ranking,
    until_players_change,
    until_scores_change,
)
from .rules import night, results, showing, steps, tie_breaks
from .rules.results import contenders
from .rules.scoring import is_for_points, streaks_after
from .rules.state import Cover, Factor, Note, Phase, Response, Side, State, Team

LEADING = 5
# As in the browser, which draws the podium.
PODIUM_STEPS = 3
MEDALS = 3

BETWEEN_QUESTIONS = ("lobby", "intro", "marking")

PLACES_SHOWN = {"all": None, "top": MEDALS, "hidden": 0}
STREAK_WORTH_A_WORD = 3

WHOLE_BOARD_UP_TO = 50
TOP_OF_THE_BOARD = 20
TOP_OVERALL = 5
# Every screen gets the list, so a whole stadium that ties would cost its square.
WINNERS_LISTED = 1_000


class TeamRow(Struct, kw_only=True):
    team: Team
    score: Points
    rank: int
    # False until one of its members has answered. Its rank then only sorts it last.
    placed: bool
    won: bool
    total: Points
    total_rank: int


class Place(Struct):
    rank: int
    score: Points
    team: Team


class Row(contract.Row, kw_only=True):
    team: Team | None
    score: Points
    rank: int
    answered: bool
    away: bool
    # Every frame has twenty rows, so these two are there only where they say something.
    # At the podium, whether the player has a place. If not, their rank only sorts them last.
    placed: bool | UnsetType = UNSET
    on_paper: bool | UnsetType = UNSET


class OverallRow(Struct, kw_only=True):
    player: Player
    name: str
    avatar: int
    total: Points
    rank: int


class TableRow(Struct, kw_only=True):
    side: Side
    # A player's. A team's is in the room's list of teams.
    name: str
    avatar: int | None = None
    rank: int
    score: Points
    total: Points
    joker: bool


class TableView(Struct):
    # Those that are uncovered, the best first.
    rows: list[TableRow]
    hides: int
    # False where it only stands beside a podium.
    by_the_host: bool


class Streak(Struct):
    name: str
    count: int


class View(contract.TeamedView, kw_only=True):
    phase: Phase
    winner_count: int
    # At the podium, how many have a place and stayed to the end. They come first on the board.
    finalist_count: int
    # At the podium, whether anyone answered. If not, the round has no result.
    counted: bool
    round: int
    round_title: str | None
    # Which of the quiz's rounds this is and how many it has, or 0 and 0.
    round_number: int
    rounds: int
    final: bool
    # Whether this round's answers can be changed until they are collected.
    sheets: bool
    jokers: list[Side]
    # Those who tie for first at the last podium, or whom a tie-break asks.
    tied: list[Side]
    tie_break: bool
    table: TableView | None
    # How many of the players are tables with no phone.
    on_paper: int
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
    # The longest that is running, once it is worth a word.
    streak: Streak | None
    note: Note | None
    quiz: Cover | None

    def leading_teams(self) -> set[Team]:
        return leading(self.teams, on_podium=self.phase == "finished")


class You(contract.TimedYou, kw_only=True):
    score: Points
    rank: int
    placed: bool
    total: Points
    total_rank: int
    behind: Points | None
    streak: int
    answer: Given | None
    # For this question; null until the preset and the kind let the player know.
    right: bool | None
    points: Points | None
    # Whether a typed answer is wrong only until the host has looked at it.
    close: bool
    idle: bool
    time_factor: Factor
    # Null without jokers.
    joker: Literal["unplayed", "played", "spent"] | None
    # While sheets are open, the answer to each question so far.
    sheet: list[Given | None]


class Views:
    def __init__(self, state: State, people: Mapping[Player, Person]) -> None:
        self.state, self.people = state, people
        self._ranking = ranking(state)
        self._places = places(state)
        self._streaks = streaks_after(state, state.round.revealed)
        chosen = (state.round.terms if state.underway else state.settings).scores
        self._places_shown = PLACES_SHOWN[chosen]

    def public(self) -> View:
        state = self.state
        winners, part, in_lobby = _winners(state), state.round.part, not state.underway
        moving = state.asking.is_open and state.round.terms.style.instant_results
        view = View(
            phase=state.phase,
            turn=state.turn,
            deadline=state.deadline_for(None),
            winners=winners[:WINNERS_LISTED],
            winner_count=len(winners),
            finalist_count=len(state.round.finalists & self._places.keys()),
            counted=bool(self._places),
            round=state.earlier.rounds + 1,
            round_title=(part and part.title) or None,
            round_number=len(state.past) + 1 if state.plan.parts else 0,
            rounds=len(state.plan.parts) or (state.quiz.rounds if in_lobby and state.quiz else 0),
            final=state.finished and not (state.rounds_left or _tie_break_is_due(state)),
            sheets=state.round.on_sheets and not in_lobby,
            jokers=sorted(state.round.jokers)[:WHOLE_BOARD_UP_TO],
            tied=_tied(state)[:WHOLE_BOARD_UP_TO],
            tie_break=False,
            table=self._table(),
            on_paper=len(state.on_paper),
            question=None if state.phase in BETWEEN_QUESTIONS else _question(state),
            progress=_progress(state),
            replays=state.round.replays,
            voided=sorted(state.round.void),
            answered=len(state.answers.keys() & state.players),
            board=[self._row(player) for player in (_top if moving else _settled_top)(state)],
            teams=team_rows(state),
            overall=[self._overall_row(player) for player in _leaders(state)],
            streak=self._longest_streak(),
            note=state.note,
            quiz=state.quiz,
        )
        if state.tie_break:
            _during(state, view)
        return view if self._places_shown is None else _discreet(view, self._places_shown)

    def private(self, player: Player) -> You:
        state, ranks = self.state, self._ranking
        response = None if state.phase in BETWEEN_QUESTIONS else state.answers.get(player)
        known = response if response and self._may_know(response) else None
        right = known.right if known and state.number not in state.round.void else None
        you = You(
            player=player,
            name=self.people[player].name,
            score=ranks.score(player),
            rank=ranks.rank(player),
            placed=player in self._places,
            team=(state.round.placed if state.finished else state.teams).get(player),
            total=ranks.total(player),
            total_rank=ranks.total_rank(player),
            behind=ranks.behind(player),
            streak=self._streak(player, right),
            answer=response.given if response else None,
            right=right,
            points=known.points if known else None,
            close=bool(known and right is False and state.question.payload.is_close(known.given)),
            idle=player in state.idle,
            deadline=state.deadline_for(None if state.sheets_are_open else player),
            time_factor=1 if state.sheets_are_open else state.extra_time.get(player, 1),
            joker=_joker(state, player),
            sheet=[
                each[player].given if player in each else None
                for each in (state.round.responses if state.sheets_are_open else ())
            ],
        )
        if asked := state.tie_break:
            you.answer, you.points, you.close = (
                asked.guesses.get(state.side_of(player)),
                None,
                False,
            )
            is_known = asked.revealed and you.answer is not None
            you.right = you.answer in _nearest(state) if is_known else None
        if (shown := self._places_shown) is not None:
            you.rank, you.total_rank = (n if n <= shown else 0 for n in (you.rank, you.total_rank))
            you.behind = None
        return you

    def board(self) -> list[Row]:
        return [self._row(player) for player in _in_order(self.state, len(self.people))]

    def _table(self) -> TableView | None:
        state = self.state
        if state.table_hides is None and not (state.finished and state.round.part):
            return None
        rows = _table(state)[state.table_hides or 0 :]
        for row in rows:
            sort, id = row.side.split()
            if sort == "player":
                row.name, row.avatar = self.people[int(id)].name, self.people[int(id)].avatar
        return TableView(rows, state.table_hides or 0, state.table_hides is not None)

    def _longest_streak(self) -> Streak | None:
        player = _on_the_longest_streak(self.state) if self.state.phase == "reveal" else None
        count = self._streaks.get(player or 0, 0)
        return (
            Streak(self.people[player].name, count)
            if player and count >= STREAK_WORTH_A_WORD
            else None
        )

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
            avatar=person.avatar,
            team=self.state.round.placed.get(player, self.state.teams.get(player)),
            score=self._ranking.score(player),
            rank=self._ranking.rank(player),
            placed=player in self._places if self.state.finished else UNSET,
            answered=player in self.state.answers,
            away=player in self.state.away or player not in self.state.players,
            on_paper=player in self.state.on_paper or UNSET,
        )

    def _overall_row(self, player: Player) -> OverallRow:
        total, rank = self._ranking.total(player), self._ranking.total_rank(player)
        who = self.people[player]
        return OverallRow(player=player, name=who.name, avatar=who.avatar, total=total, rank=rank)


def summary(state: State) -> Summary:
    gathering = state.asking.is_open or state.phase in ("lobby", "intro")
    corrections = dict(state.round.adjustments), dict(state.round.bonuses)
    shown = state.table_hides, state.round.replays
    news = state.settings, dict(state.extra_time), corrections, shown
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
    elif state.phase == "slide":
        view.reveal(question, [], [], [])
    return view


def _during(state: State, view: View) -> None:
    """To screens, a tie-break is one more question."""
    asked = state.tie_break
    assert asked is not None
    view.question = question = QuestionView.asking(asked.question, 1, 1, None)
    if asked.revealed:
        question.reveal(asked.question, [*asked.guesses.values()], [*_nearest(state)], [])
    view.phase = "reveal" if asked.revealed else "question"
    view.tied, view.tie_break = [*asked.sides[:WHOLE_BOARD_UP_TO]], True
    view.answered, view.final, view.sheets, view.winners = len(asked.guesses), False, False, []
    view.table = view.table if view.table and view.table.by_the_host else None


def _discreet(view: View, places: int) -> View:
    """With nobody who is not among the first `places`, and so nobody who is last."""
    if view.phase != "lobby":
        view.board = [row for row in view.board if row.rank <= places and row.score > 0]
        view.finalist_count = min(view.finalist_count, len(view.board))
    view.overall = [row for row in view.overall if row.rank <= places and row.total > 0]
    view.teams = [row for row in view.teams if min(row.rank, row.total_rank) <= places]
    if view.table:
        view.table.rows = [row for row in view.table.rows if row.rank <= places and row.total > 0]
    if not places:
        view.winners, view.winner_count, view.streak = [], 0, None
    return view


@until_scores_change
def _nearest(state: State) -> list[float]:
    assert state.tie_break is not None
    guesses = state.tie_break.guesses.values()
    return [*filter(state.tie_break.question.payload.judge(guesses), guesses)]


def _joker(state: State, player: Player) -> Literal["unplayed", "played", "spent"] | None:
    if not state.round.has_jokers:
        return None
    side = state.side_of(player)
    if side in state.round.jokers:
        return "played"
    return "spent" if side in state.spent_jokers else "unplayed"


@until_players_change
def _table(state: State) -> list[TableRow]:
    totals, order = results.totals(state), state.round.tie_order
    scores = {f"team {each.team}": each.score for each in results.team_standings(state)}
    scores |= {f"player {player}": score for player, score in state.round.scores.items()}
    merits = {side: (total, order.get(side, 0)) for side, total in totals.items()}
    rank_of = ranks_of(merits.values())
    best = heapq.nsmallest(night.TABLE_ROWS, merits, key=lambda s: (rank_of[merits[s]], len(s), s))
    return [
        TableRow(
            side=side,
            name="",
            rank=rank_of[merits[side]],
            score=scores.get(side, 0),
            total=totals[side],
            joker=side in state.round.jokers,
        )
        for side in best
    ]


def on_the_sheet(state: State) -> list[QuestionView]:
    last = state.asked - (state.phase == "reading") if state.sheets_are_open else 0
    asked = enumerate(state.round.questions[:last], 1)
    length = state.round.length
    return [QuestionView.asking(each, n, length, None) for n, each in asked if each.payload.field]


def has_shown(state: State, id: str) -> bool:
    """Of a picture or a clip. The latest first, since that is the one that screens ask for."""
    so_far = (state.round.questions[at] for at in reversed(range(state.asked)))
    asked = chain([state.tie_break.question] if state.tie_break else [], so_far)
    return any(id in each.pictures or (each.clip and each.clip.id == id) for each in asked)


def _progress(state: State) -> tuple[int, int]:
    round = state.round
    whole = round if state.finished else round.part or state.quiz or round
    so_far = round.slides
    if state.number < state.asked:
        so_far = sum(not each.payload.field for each in round.questions[: state.number])
    return state.number - so_far, round.length - whole.slides


@until_players_change
def team_rows(state: State) -> list[TeamRow]:
    standings, earlier = results.team_standings(state), state.earlier.teams
    totals = {
        each.team: whole_if_possible(earlier.get(each.team, 0) + each.score)
        for each in standings
        if each.took_part or each.team in earlier
    }
    teams_of = state.round.placed if state.finished else state.teams
    stayed = {teams_of.get(player) for player in contenders(state)} if standings else set()
    order = state.round.tie_order
    merits = {
        team: (team in stayed, total, order.get(f"team {team}", 0))
        for team, total in totals.items()
    }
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
    placed = [place for place in places if place.rank == 1 or place.score > 0]
    steps = sorted({place.rank for place in placed})[:PODIUM_STEPS]
    return [place for place in placed if place.rank in steps]


def _in_order(state: State, count: int) -> list[Player]:
    ranks, finished = ranking(state), state.finished

    def place(player: Player) -> tuple[Points, Player]:
        return ranks.rank(player) if finished else -ranks.score(player), player

    return heapq.nsmallest(count, on_the_board(state), key=place)


def _top(state: State) -> list[Player]:
    top = _in_order(state, WHOLE_BOARD_UP_TO + 1)
    return top if len(top) <= WHOLE_BOARD_UP_TO else top[:TOP_OF_THE_BOARD]


_settled_top = until_players_change(_top)
_question = until_scores_change(question_view)
_tied = until_players_change(tie_breaks.tied)
_tie_break_is_due = until_players_change(tie_breaks.is_due)


@until_scores_change
def _on_the_longest_streak(state: State) -> Player | None:
    streaks = streaks_after(state, state.round.revealed)
    return max(sorted(streaks.keys() & state.players), key=streaks.__getitem__, default=None)


@until_scores_change
def _winners(state: State) -> list[Player]:
    return [player for player, standing in places(state).items() if standing.won]


@until_players_change
def _leaders(state: State) -> list[Player]:
    if not state.earlier.rounds:
        return []
    total, order = ranking(state).total, state.round.tie_order

    def place(player: Player) -> tuple[Points, int, Player]:
        return -total(player), -order.get(f"player {player}", 0) if order else 0, player

    return heapq.nsmallest(TOP_OVERALL, contenders(state), key=place)
