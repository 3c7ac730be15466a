"""Ranks, kept from one version of a room to the next so that no answer or join ranks it again."""

from bisect import bisect_right, insort
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from games.contract import Player, Points, Standing, whole_if_possible

from .rules import results
from .rules.results import contenders
from .rules.state import State

Result = TypeVar("Result")


def until_scores_change(work: Callable[[State], Result]) -> Callable[[State], Result]:
    """Keep the result on the state until a score changes."""
    return _kept(work, lambda state: state.memo.of_scores)


def until_players_change(work: Callable[[State], Result]) -> Callable[[State], Result]:
    """Keep the result until a score changes, or someone joins or changes team."""
    return _kept(work, lambda state: state.memo.of_players)


def _kept(
    work: Callable[[State], Result], memo_of: Callable[[State], dict[object, Result]]
) -> Callable[[State], Result]:
    def recall(state: State) -> Result:
        memo = memo_of(state)
        if work not in memo:
            memo[work] = work(state)
        return memo[work]

    return recall


class Ladder:
    """A crowd's scores in order. Zeros are left out, so a newcomer changes only its size."""

    def __init__(self, scores: Iterable[Points]) -> None:
        self._scores = sorted(filter(None, scores))

    def rank(self, score: Points, size: int) -> int:
        """Ties share a rank, and the next is skipped: 1, 1, 3."""
        ahead = len(self._scores) - bisect_right(self._scores, score)
        return 1 + ahead + (size - len(self._scores) if score < 0 else 0)

    def gap_above(self, score: Points) -> Points | None:
        above = bisect_right(self._scores, score)
        if above == len(self._scores) or score < 0:
            return None
        return whole_if_possible(self._scores[above] - score)

    def move(self, old: Points, new: Points) -> None:
        if old:
            del self._scores[bisect_right(self._scores, old) - 1]
        if new:
            insort(self._scores, new)


class Ranking:
    """This round's scores as they may be shown, and the running totals."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._ranked = contenders(state)
        self._places = places(state)
        self._scores = dict(state.round.scores)
        self._by_score = Ladder(map(self.score, self._ranked))
        self._by_total = Ladder(map(self.total, self._ranked))
        self._tie_order = sorted(state.round.tie_order.values())
        self._answers_counted = 0

    def catch_up(self) -> None:
        """Where results show at once, count the answers that have come since the last time."""
        state = self._state
        if not state.asking.is_open or not state.round.terms.style.instant_results:
            return
        new = len(state.answers) - self._answers_counted
        for player, response in islice(reversed(state.answers.items()), new):
            old = self.score(player)
            self._scores[player] = old + response.points
            if player in self._ranked:
                self._by_score.move(old, old + response.points)
        self._answers_counted += new

    def score(self, player: Player) -> Points:
        return self._scores.get(player, 0)

    def rank(self, player: Player) -> int:
        if not self._state.finished:
            return self._place(player, self._by_score, self.score(player))
        return self._places[player].rank if player in self._places else len(self._places) + 1

    def total(self, player: Player) -> Points:
        """It moves at the reveal, in every preset."""
        earlier, scores = self._state.earlier.players, self._state.round.scores
        return whole_if_possible(earlier.get(player, 0) + scores.get(player, 0))

    def total_rank(self, player: Player) -> int:
        own = self._state.round.tie_order.get(f"player {player}") if self._tie_order else None
        ahead = len(self._tie_order) - bisect_right(self._tie_order, own) if own else 0
        return self._place(player, self._by_total, self.total(player)) + ahead

    def behind(self, player: Player) -> Points | None:
        """How far the next player up is ahead. In a night of rounds it is the totals that count."""
        if self._state.round.part:
            return self._by_total.gap_above(self.total(player))
        return self._by_score.gap_above(self.score(player))

    def _place(self, player: Player, ladder: Ladder, score: Points) -> int:
        # At the podium, a newcomer or someone who never answered is behind even a negative score.
        size = len(self._ranked)
        return ladder.rank(score, size) if player in self._ranked else size + 1


_ranking = until_scores_change(Ranking)


def ranking(state: State) -> Ranking:
    kept = _ranking(state)
    kept.catch_up()
    return kept


@until_scores_change
def places(state: State) -> dict[Player, Standing]:
    """At the podium, the standings of those who have a place."""
    standings = results.standings(state) if state.finished else ()
    return {each.player: each for each in standings if each.took_part}


def on_the_board(state: State) -> set[Player]:
    """A finalist stays on it after leaving."""
    return state.players | state.round.finalists
