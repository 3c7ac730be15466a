"""A game in play: letters, time-outs, and the ways in which it ends."""

from games.contract import GRACE_MS, Event, Player, Refusal, RoundFinished, Standing

from . import events
from .commands import Context, Place
from .grid import EMPTY, is_full, letter_at, spans_through, with_letter
from .state import Ending, Placement, State

MISSES_TO_FORFEIT = 3


def place(state: State, move: Place, context: Context) -> list[Event]:
    player = player_in_game(state, context)
    if player != state.to_move:
        raise Refusal("not_your_turn")
    _check_free(state.grid, move)
    grid = with_letter(state.grid, move.row, move.column, move.letter)
    spans = tuple(spans_through(grid, move.row, move.column))
    placed = events.Placed(Placement(player, move.row, move.column, move.letter, spans))

    opponent = state.opponent(player)
    scores = {player: state.score(player) + len(spans), opponent: state.score(opponent)}
    if spans and state.settings.first_wins:
        return [placed, *_end(state, scores, player, "first_sos")]
    if is_full(grid):
        drawn = scores[player] == scores[opponent]
        winner = None if drawn else max(scores, key=scores.__getitem__)
        return [placed, *_end(state, scores, winner, "full")]
    moves_again = spans and state.settings.extra_turn
    return [placed, turn_of(state, player if moves_again else opponent, context)]


def turn_of(state: State, player: Player, context: Context) -> Event:
    # A busy server is no reason for the computer to lose on time.
    seconds = None if player == state.computer else state.settings.seconds
    return events.TurnBegan(player, None if seconds is None else context.now + seconds * 1000)


def wake_at(state: State) -> int | None:
    return None if state.deadline is None else state.deadline + GRACE_MS


def time_out(state: State, context: Context) -> list[Event]:
    player, due = state.to_move, wake_at(state)
    if player is None or due is None or context.now < due:
        return []
    if state.missed[player] + 1 < MISSES_TO_FORFEIT:
        return [events.TimedOut(player), turn_of(state, state.opponent(player), context)]
    return [events.TimedOut(player), events.WentIdle(player), *loss(state, player, "timed_out")]


def loss(state: State, loser: Player, ending: Ending, *, kicked: bool = False) -> list[Event]:
    winner = state.opponent(loser)
    scores = {player: state.score(player) for player in (winner, loser)}
    # If these counted, a host could climb the table by kicking, or friends by resigning at once.
    return _end(state, scores, winner, ending, earned=bool(state.moves) and not kicked)


def player_in_game(state: State, context: Context) -> Player:
    if state.phase != "playing":
        raise Refusal("wrong_phase", "no_game")
    if context.player is None or not state.is_playing(context.player):
        raise Refusal("forbidden", "no_seat")
    return context.player


def _check_free(grid: list[str], move: Place) -> None:
    found = letter_at(grid, move.row, move.column)
    if found is None:
        raise Refusal("invalid", "off_the_grid", last=len(grid) - 1)
    if found != EMPTY:
        raise Refusal("invalid", "cell_taken")


def _end(
    state: State,
    scores: dict[Player, int],
    winner: Player | None,
    ending: Ending,
    *,
    earned: bool = True,
) -> list[Event]:
    """Ranked by who won, which after a forfeit need not be who scored more."""
    standings = tuple(
        Standing(
            player,
            scores[player],
            rank=1 if winner in (player, None) else 2,
            took_part=True,
            won=player == winner,
        )
        for player in sorted(scores, key=lambda player: player != winner)
    )
    return [
        events.GameEnded(winner, ending),
        RoundFinished(standings, ranked=earned and state.settings.ranked),
    ]
