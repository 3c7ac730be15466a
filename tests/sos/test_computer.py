from functools import cache
from itertools import product
from random import Random

import pytest

from games.sos import computer
from games.sos.computer import Position
from games.sos.settings import Settings

from .table import Table, count_sos

OPTIONS = [
    pytest.param({}, id="plain"),
    pytest.param({"extra_turn": True}, id="extra_turn"),
    pytest.param({"first_wins": True}, id="first_wins"),
    pytest.param({"extra_turn": True, "first_wins": True}, id="both"),
]
THREES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@cache
def total(cells):
    return sum(cells[a] + cells[b] + cells[c] == "SOS" for a, b, c in THREES)


def solver(extra_turn=False, first_wins=False):
    """Plain minimax on 3×3, as nine characters. It shares no code with the game."""

    def lead_after(cells, index, letter):
        after = cells[:index] + letter + cells[index + 1 :]
        points = total(after) - total(cells)
        if points and first_wins:
            return 1
        return points + (lead(after) if points and extra_turn else -lead(after))

    @cache
    def lead(cells):
        empty = [index for index, cell in enumerate(cells) if cell == "."]
        return max((lead_after(cells, i, letter) for i in empty for letter in "SO"), default=0)

    return lead, lead_after


@pytest.mark.parametrize("options", OPTIONS)
def test_hard_never_loses_on_3_by_3_from_a_position_that_can_be_held(options):
    """In every grid, every move that it might pick keeps the best final lead that can be forced.

    So whatever the scores so far and the replies, it ends no worse than perfect play would.
    """
    lead, lead_after = solver(**options)
    settings, random = Settings(size=3, computer="hard", **options), Random(0)
    for cells in map("".join, product("SO.", repeat=9)):
        if "." in cells:
            position = Position.of([cells[:3], cells[3:6], cells[6:]])
            picks = [
                (*position.cell(bit), x)
                for bit, x in computer.shortlist(position, settings, random)
            ]
            assert {lead_after(cells, 3 * r + c, x) for r, c, x in picks} == {lead(cells)}, cells


def wins(level, against, games, **options):
    """How many seeded 5×5 games player 1 wins, under the real rules. None plays at random."""
    won = 0
    for seed in range(games):
        table, random = Table(seed=seed, **options), Random(seed)
        while (player := table.state.to_move) is not None:
            if playing_at := level if player == 1 else against:
                settings = Settings(computer=playing_at, **options)
                move = computer.think(settings, table.view, table.views.private(player), random)
                table.tell(move, player=player)
            else:
                empty = [i for i, cell in enumerate("".join(table.state.grid)) if cell == "."]
                table.place(*divmod(random.choice(empty), 5), random.choice("SO"))
        won += table.view.winners == [1]
    return won


def test_hard_wins_nine_in_ten_of_200_games_against_random_play():
    assert wins("hard", None, 200) >= 180


@pytest.mark.parametrize("options", OPTIONS[1:3])
def test_hard_plays_to_the_options(options):
    assert wins("hard", None, 20, **options) >= 18


def test_each_level_beats_the_one_below():
    assert wins("easy", None, 20) > 10
    for better, worse in [("medium", "easy"), ("hard", "medium")]:
        assert wins(better, worse, 20) > 2 * wins(worse, better, 20)


@pytest.mark.parametrize("size", range(3, 13))
def test_it_sees_exactly_the_points_that_a_count_of_the_grid_gives(size):
    random = Random(size)
    grid = ["".join(random.choices("SSO.", k=size)) for _ in range(size)]
    position, before = Position.of(grid), count_sos(grid)
    for bit, letter in position.options():
        row, column = position.cell(bit)
        after = [
            *grid[:row],
            grid[row][:column] + letter + grid[row][column + 1 :],
            *grid[row + 1 :],
        ]
        assert position.chances().get((bit, letter), 0) == count_sos(after) - before


@pytest.mark.parametrize("size", range(3, 13))
def test_what_it_prunes_from_an_endgame_changes_no_score(size):
    random = Random(size)
    cells = random.choices("SSO", k=size * size)
    for index in random.sample(range(size * size), 8):
        cells[index] = "."
    whole = Position.of(["".join(cells[row * size :][:size]) for row in range(size)])
    while whole.empty:
        pruned = whole.essence()
        assert pruned.empty.bit_count() == whole.empty.bit_count()
        assert pruned.chances() == whole.chances()
        whole = whole.after(random.choice(whole.options()))
