from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from accounts.models import User
from games.contract import GAMES
from games.rooms.engine import clock
from games.rounds.models import Round
from stats import totals
from stats.models import FIGURES
from stats.rankings import SORTS
from stats.totals import Tally

API = "/api/v1/stats/rankings/trivia/classic"


@pytest.fixture
def players(db, fake_clock):
    """Sixty tallies by name, with many ties."""
    random, tallies = Random(7), {}
    for number in range(60):
        games = (Tally.of(random.randrange(-1, 3) * 100, random.random() < 0.4) for _ in range(4))
        tallies[f"Émile {number:02}"] = sum(list(games)[: random.randint(1, 4)], Tally())
    round = Round(game="trivia", variant="classic", finished_at=clock.wall())
    totals.add(round, {User.objects.create(username=n): t for n, t in tallies.items()})
    return tallies


@pytest.mark.parametrize("ranked_by", ["average", "total"])
@pytest.mark.parametrize("minimum", [1, 3])
def test_every_order_and_page_has_the_ranks_that_counting_by_hand_gives(
    client, players, monkeypatch, ranked_by, minimum
):
    monkeypatch.setitem(GAMES, "trivia", replace(GAMES["trivia"], ranked_by=ranked_by))
    performance = {
        name: Fraction(tally.total, tally.played if ranked_by == "average" else 1)
        for name, tally in players.items()
        if tally.played >= minimum
    }
    expected = {
        name: 1 + sum(other > own for other in performance.values())
        for name, own in performance.items()
    }
    for sort in SORTS:
        for sign in ("", "-"):
            query = {"sort": sign + sort, "min_games": minimum, "limit": 31}
            pages = [client.get(API, query | {"offset": offset}).json() for offset in (0, 31)]
            rows = [row for page in pages for row in page["players"]]
            assert {row["name"]: row["rank"] for row in rows} == expected
            assert len(rows) == pages[0]["count"] == len(expected)
            assert [row[sort] for row in rows] == sorted(
                (r[sort] for r in rows), reverse=bool(sign)
            )
    for row in rows:
        assert all(row[figure] == getattr(players[row["name"]], figure) for figure in FIGURES)


def test_a_search_ignores_case_takes_wildcards_as_text_and_keeps_ranks(
    client, players, monkeypatch
):
    # So that one of these searches finds few, and one many.
    monkeypatch.setattr("stats.rankings.FEW_MATCHES", 50)
    everyone = client.get(API, {"limit": 60}).json()["players"]
    found = client.get(API, {"search": "éMILE 1"}).json()["players"]
    assert found == [row for row in everyone if "Émile 1" in row["name"]] != []
    assert client.get(API, {"search": "mile", "limit": 60}).json()["players"] == everyone
    assert client.get(API, {"offset": 61}).json()["players"] == []
    assert [client.get(API, {"search": text}).json()["count"] for text in "%_'\\"] == [0] * 4


def test_the_page_sorts_pages_and_pads_its_ranks(client, players, django_assert_max_num_queries):
    with django_assert_max_num_queries(7):  # One of them looks for a backlog.
        page = client.get("/stats/")
    assert "<td>001</td>" in page.text
    assert "?sort=-wins" in page.text
    last = client.get("/stats/", {"sort": "name", "page": 99}).context["table"].page
    assert [row.record.name for row in last] == sorted(players)[50:]


def test_this_week_empties_when_the_week_turns_and_open_tables_hear(client, players, fake_clock):
    def look():
        stamp = client.get("/stats/rankings/trivia/classic/stamp").json()["stamp"]
        return client.get(API, {"period": "week"}).json()["count"], stamp

    count, stamp = look()
    fake_clock.now += 7 * 24 * 3600 * 1000
    assert (count, look()[0], look()[1] == stamp) == (60, 0, False)


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("min_games=many", 'id_min_games_error" role="alert">Enter a whole number'),
        (f"min_games={10**30}", 'id_min_games_error" role="alert">Ensure'),
        ("search=%00", 'id_search_error" role="alert">Null'),
        ("sort=user__password&page=x&period=never", "<td>001</td>"),
    ],
)
def test_a_bad_query_is_explained_or_ignored(client, players, query, named):
    assert named in client.get(f"/stats/?{query}").text
    assert client.get(f"{API}?{query}").json()["code"] == "invalid"
