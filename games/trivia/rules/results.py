"""Who gets a result when a round ends, and what it is, for players and for teams."""

from collections import Counter
from collections.abc import Mapping, Set

from games.contract import Player, Standing

from ..settings import PRESETS
from . import scoring
from .state import State, Team


def standings(state: State) -> tuple[Standing, ...]:
    leavers = state.scores.keys() - state.players - state.kicked
    return _standings(state.scores, _finalists(state), leavers)


def amended(
    state: State, scores: Mapping[Player, int], finalists: Set[Player]
) -> tuple[Standing, ...]:
    """The same people's standings, whoever has come or gone since."""
    return _standings(scores, finalists, state.placed.keys() - finalists)


def is_ranked(state: State) -> bool:
    terms, usual = state.terms, PRESETS[state.terms.preset]
    usual_length = state.played == len(state.questions) == usual.questions
    usual_scoring = (terms.scoring, terms.streak) == (usual.scoring, usual.streak)
    corrected = state.void or any(state.adjustments.values())
    swayed = corrected or _leader_was_kicked(state)
    return usual_length and usual_scoring and terms.quiz is None and not swayed


def team_scores(state: State) -> dict[Team, int]:
    """Each team's average, with halves rounded up.

    Someone who joined late counts as the share of a member that they could play, so that taking
    them in costs a team nothing. Someone who leaves still counts, so that gains it nothing.
    """
    played = max(state.played, 1)
    points, questions = Counter[Team](), Counter[Team]()
    for player, team in _members(state).items():
        if team is not None:
            points[team] += state.scores.get(player, 0)
            questions[team] += played - state.missed.get(player, 0)
    # At least one whole member, or a lone latecomer's few answers would be multiplied.
    return {team: _rounded(points[team] * played, max(questions[team], played)) for team in points}


def _finalists(state: State) -> set[Player]:
    # With 0, someone who never saw a question could beat all who did.
    late = state.latecomers | (state.arrived.keys() if state.phase == "question" else set())
    return state.players - (late - state.scores.keys())


def _leader_was_kicked(state: State) -> bool:
    best = max((state.scores.get(player, 0) for player in _finalists(state)), default=0)
    return any(state.scores[player] > best for player in state.kicked & state.scores.keys())


def _members(state: State) -> Mapping[Player, Team | None]:
    if state.phase == "finished":
        return state.placed
    counted = (state.players | state.scores.keys()) - state.kicked
    return {player: team for player, team in state.teams.items() if player in counted}


def _rounded(dividend: int, divisor: int) -> int:
    return (2 * dividend + divisor) // (2 * divisor)


def _standings(
    scored: Mapping[Player, int], finalists: Set[Player], leavers: Set[Player]
) -> tuple[Standing, ...]:
    """Those who left keep their scores but come last, so that the places are the podium's."""
    scores = {player: scored.get(player, 0) for player in sorted(finalists | leavers)}
    rank_of = scoring.ranks(scores[player] for player in finalists)
    ranks = {player: rank_of[scores[player]] for player in finalists}
    rank_of = scoring.ranks(scores[player] for player in leavers)
    ranks |= {player: len(finalists) + rank_of[scores[player]] for player in leavers}

    decided = len(set(scores.values())) > 1 or any(score > 0 for score in scores.values())
    contenders = finalists & scored.keys() if decided else set()
    winners = {player for player in contenders if ranks[player] == 1}
    return tuple(
        Standing(player, score, ranks[player], player in scored, won=player in winners)
        for player, score in scores.items()
    )
