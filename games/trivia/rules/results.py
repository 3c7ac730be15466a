"""A round's standings: who has a place, which one, and who won.

Nothing else decides that. The podium shows these values, and the same ones are stored for the
result page, the report and the statistics.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Set

from games.contract import Player, Points, Standing, TeamStanding, whole_if_possible
from games.contract.events import ranks_of

from ..settings import PRESETS
from . import scoring
from .state import Side, State, Team

SCORING = ("scoring", "streak", "points", "reveal", "jokers", "rehearsal", "scores")


def standings(state: State) -> tuple[Standing, ...]:
    """Someone who never answered has no place, and a rank that only sorts them last.

    Those who left keep their scores, behind all who stayed. In teams, players win as a team.
    """
    members, stayed = _members(state), _stayed(state)
    scores = {
        player: state.round.scores[player] for player in members.keys() & state.round.scores.keys()
    }
    ranks, winners = _places(scores, stayed, _tie_order(state, "player", alone=True))
    ahead = _tie_order(state, "player")
    # All of a paper table's score comes from the host.
    by_hand = state.round.adjustments | {each: scores.get(each, 0) for each in state.round.written}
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
            adjustment=by_hand.get(player, 0),
            stayed=player in stayed,
            tie_break=ahead.get(player, 0),
        )
        for player in sorted(members)
    )


def team_standings(state: State) -> list[TeamStanding]:
    """A team has no place if nobody in it answered, and is behind if all who did left."""
    members = {player: team for player, team in _members(state).items() if team is not None}
    bonuses = state.round.bonuses
    scores = {
        team: whole_if_possible(average + bonuses.get(team, 0))
        for team, average in _averages(state, members).items()
    }
    answered = members.keys() & state.round.scores.keys()
    playing = {members[player] for player in answered} | (bonuses.keys() & scores.keys())
    stayed = {members[player] for player in answered & _stayed(state)} | bonuses.keys()
    contest = {team: scores[team] for team in playing}
    ranks, winners = _places(contest, stayed, _tie_order(state, "team", alone=True))
    last, ahead = len(ranks) + 1, _tie_order(state, "team")
    return [
        TeamStanding(
            team, score, ranks.get(team, last), team in playing, team in winners, ahead.get(team, 0)
        )
        for team, score in scores.items()
    ]


def contenders(state: State) -> set[Player]:
    """For the running total. The podium stands, whoever comes or goes while it shows."""
    if not state.finished:
        return state.players
    return state.round.finalists & (state.round.scores.keys() | state.earlier.players.keys())


def totals(state: State) -> dict[Side, Points]:
    """Over all the room's rounds, for those who can still win the night."""
    earlier, sides = state.earlier, {state.side_of(each): each for each in contenders(state)}
    if teams := team_standings(state):
        every = {f"team {t.team}": earlier.teams.get(t.team, 0) + t.score for t in teams}
    else:
        scores = state.round.scores
        every = {side: earlier.players.get(p, 0) + scores.get(p, 0) for side, p in sides.items()}
    return {side: whole_if_possible(total) for side, total in every.items() if side in sides}


def is_ranked(state: State) -> bool:
    terms, usual = state.round.terms, PRESETS[state.round.terms.preset]
    usual_length = state.round.revealed == state.round.length == usual.questions
    usual_scoring = all(getattr(terms, name) == getattr(usual, name) for name in SCORING)
    corrected = state.round.void or state.round.written or any(state.round.adjustments.values())
    swayed = corrected or _leader_was_kicked(state)
    # In teams the host chooses who wins with whom.
    each_alone = all(team is None for team in _members(state).values())
    return usual_length and usual_scoring and each_alone and terms.quiz is None and not swayed


def _tie_order(state: State, sort: str, *, alone: bool = False) -> dict[int, int]:
    """By id. With `alone`, only if there is no other round, so that the tie was in this one."""
    order = {} if alone and state.earlier.rounds else state.round.tie_order
    return {int(side.split()[1]): n for side, n in order.items() if side.startswith(sort)}


def _places(
    scores: Mapping[int, Points], stayed: Set[int], ahead: Mapping[int, int]
) -> tuple[dict[int, int], set[int]]:
    """The ranks and the winners, of players or of teams. A tie of all on 0 or less is no win."""
    merits = {id: (id in stayed, score, ahead.get(id, 0)) for id, score in scores.items()}
    rank_of = ranks_of(merits.values())
    ranks = {id: rank_of[merit] for id, merit in merits.items()}
    decided = ahead or len(set(scores.values())) > 1 or any(score > 0 for score in scores.values())
    return ranks, {id for id in ranks.keys() & stayed if decided and ranks[id] == 1}


def _members(state: State) -> Mapping[Player, Team | None]:
    """Everyone in the round, with the team that they count for."""
    if state.finished:
        return state.round.placed
    counted = (state.players | state.round.scores.keys()) - state.round.kicked
    return {player: state.teams.get(player) for player in counted}


def _stayed(state: State) -> set[Player]:
    return state.round.finalists if state.finished else state.players


def _averages(state: State, members: Mapping[Player, Team]) -> dict[Team, Points]:
    """Each team's average, to the nearest point, or the nearest half where points are few.

    Someone who joined late counts as the share of the points that they could play for, so that
    taking them in costs a team nothing. Someone who leaves still counts, so that gains it nothing.
    """
    stakes_so_far = _stakes_so_far(state)
    whole = stakes_so_far[state.round.revealed] or 1
    points, shares = defaultdict[Team, Points](int), Counter[Team]()
    for player, team in members.items():
        points[team] += state.round.scores.get(player, 0)
        shares[team] += (
            whole - stakes_so_far[min(state.round.missed.get(player, 0), state.round.revealed)]
        )
    # At least one whole member, or a lone latecomer's few answers would be multiplied.
    asked = (each.points for each in reversed(state.round.questions) if each.payload.field)
    worth = next(asked, None) or state.round.terms.points
    steps = 2 if worth and worth <= scoring.HALVES_UP_TO else 1
    return {
        team: _rounded(steps * points[team] * whole, max(shares[team], whole)) / steps
        for team in points
    }


def _stakes_so_far(state: State) -> list[int]:
    """What could be won in no question, in the first, in the first two and so on."""
    known = state.memo.stakes
    for number in range(len(known), state.round.revealed + 1):
        stake = scoring.at_stake(state.round.terms, state.round.questions[number - 1])
        known.append(known[-1] + (0 if number in state.round.void else stake))
    return known


def _rounded(dividend: Points, divisor: int) -> Points:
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
