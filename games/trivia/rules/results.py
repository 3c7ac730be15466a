"""A round's standings: who has a place, which one, and who won.

Nothing else decides that. The podium shows these values, and the same ones are stored for the
result page, the report and the statistics.
"""

from collections import Counter
from collections.abc import Mapping, Set

from games.contract import Player, Standing, TeamStanding
from games.contract.events import ranks_of

from ..settings import PRESETS
from . import scoring
from .state import State, Team


def standings(state: State) -> tuple[Standing, ...]:
    """Someone who never answered has no place, and a rank that only sorts them last.

    Those who left keep their scores, behind all who stayed. In teams, players win as a team.
    """
    members, stayed = _members(state), _stayed(state)
    scores = {
        player: state.round.scores[player] for player in members.keys() & state.round.scores.keys()
    }
    ranks, winners = _places(scores, stayed)
    if teams := team_standings(state):
        victors = {each.team for each in teams if each.won}
        winners = {player for player in scores.keys() & stayed if members[player] in victors}
    return tuple(
        Standing(
            player,
            scores.get(player, 0),
            ranks.get(player, len(ranks) + 1),
            took_part=player in scores,
            won=player in winners,
            team=members[player],
            adjustment=state.round.adjustments.get(player, 0),
            stayed=player in stayed,
        )
        for player in sorted(members)
    )


def team_standings(state: State) -> list[TeamStanding]:
    """A team has no place if nobody in it answered, and is behind if all who did left."""
    members = {player: team for player, team in _members(state).items() if team is not None}
    averages = _averages(state, members)
    answered = members.keys() & state.round.scores.keys()
    playing = {members[player] for player in answered}
    stayed = {members[player] for player in answered & _stayed(state)}
    ranks, winners = _places({team: averages[team] for team in playing}, stayed)
    return [
        TeamStanding(team, score, ranks.get(team, len(ranks) + 1), team in playing, team in winners)
        for team, score in averages.items()
    ]


def is_ranked(state: State) -> bool:
    terms, usual = state.round.terms, PRESETS[state.round.terms.preset]
    usual_length = state.round.revealed == state.round.length == usual.questions
    usual_scoring = (terms.scoring, terms.streak) == (usual.scoring, usual.streak)
    corrected = state.round.void or any(state.round.adjustments.values())
    swayed = corrected or _leader_was_kicked(state)
    # In teams the host chooses who wins with whom.
    each_alone = all(team is None for team in _members(state).values())
    return usual_length and usual_scoring and each_alone and terms.quiz is None and not swayed


def _places(scores: Mapping[int, int], stayed: Set[int]) -> tuple[dict[int, int], set[int]]:
    """The ranks and the winners, of players or of teams. A tie of all on 0 or less is no win."""
    merits = {id: (id in stayed, score) for id, score in scores.items()}
    rank_of = ranks_of(merits.values())
    ranks = {id: rank_of[merit] for id, merit in merits.items()}
    decided = len(set(scores.values())) > 1 or any(score > 0 for score in scores.values())
    return ranks, {id for id in ranks.keys() & stayed if decided and ranks[id] == 1}


def _members(state: State) -> Mapping[Player, Team | None]:
    """Everyone in the round, with the team that they count for."""
    if state.finished:
        return state.round.placed
    counted = (state.players | state.round.scores.keys()) - state.round.kicked
    return {player: state.teams.get(player) for player in counted}


def _stayed(state: State) -> set[Player]:
    return state.round.finalists if state.finished else state.players


def _averages(state: State, members: Mapping[Player, Team]) -> dict[Team, int]:
    """Each team's average, with halves rounded up.

    Someone who joined late counts as the share of the points that they could play for, so that
    taking them in costs a team nothing. Someone who leaves still counts, so that gains it nothing.
    """
    stakes_so_far = _stakes_so_far(state)
    whole = stakes_so_far[state.round.revealed] or 1
    points, shares = Counter[Team](), Counter[Team]()
    for player, team in members.items():
        points[team] += state.round.scores.get(player, 0)
        shares[team] += whole - stakes_so_far[state.round.missed.get(player, 0)]
    # At least one whole member, or a lone latecomer's few answers would be multiplied.
    return {team: _rounded(points[team] * whole, max(shares[team], whole)) for team in points}


def _stakes_so_far(state: State) -> list[int]:
    """What could be won in no question, in the first, in the first two and so on."""
    known = state.memo.stakes
    for number in range(len(known), state.round.revealed + 1):
        stake = scoring.at_stake(state.round.terms, state.round.questions[number - 1])
        known.append(known[-1] + (0 if number in state.round.void else stake))
    return known


def _rounded(dividend: int, divisor: int) -> int:
    return (2 * dividend + divisor) // (2 * divisor)


def _leader_was_kicked(state: State) -> bool:
    best = max(
        (state.round.scores[player] for player in state.players & state.round.scores.keys()),
        default=0,
    )
    return any(
        state.round.scores[player] > best
        for player in state.round.kicked & state.round.scores.keys()
    )
