"""What happens in a private room stays there."""

import pytest

from games.rounds.models import Round

from .support import play_round, totals, user_of

pytestmark = pytest.mark.usefixtures("recounted")


@pytest.fixture
def lesson(open_bench):
    return play_round(open_bench("Ann", "Bob", public=False), Ann=5, Bob=1)


def play_in_public(open_bench, lesson):
    room = open_bench()
    room.people["Ann"] = lesson.login("Ann")
    return play_round(room.join("Ann").join("Cy"), Ann=3, Cy=4)


def figures(client, user):
    profile = client.get(f"/api/v1/stats/players/{user.pk}").json()
    results = client.get(f"/api/v1/stats/players/{user.pk}/results").json()["results"]
    page = client.get(f"/stats/players/{user.pk}/").context
    scores = [each["score"] for each in results]
    assert [each.score for each in page["page"]] == scores
    assert [point.result.score for point in page["chart"].points] == scores[::-1]
    answered = sum(row["answered"] for row in profile["accuracy"])
    return profile["games"]["trivia"]["total"], scores, answered


@pytest.mark.parametrize("viewer", [None, "Bob", "Host"])
def test_someone_who_has_only_played_privately_has_no_profile_or_rank(client, lesson, viewer):
    if viewer:
        client.force_login(user_of(lesson, viewer))
    id = user_of(lesson, "Ann").pk
    paths = [
        f"/stats/players/{id}/",
        *(f"/api/v1/stats/players/{id}{end}" for end in ("", "/results")),
    ]
    assert [client.get(path).status_code for path in paths] == [404] * 3
    assert (totals(), Round.objects.get().ranked) == ({}, False)


def test_others_see_only_public_play_and_ones_own_statistics_keep_everything(
    client, open_bench, lesson
):
    play_in_public(open_bench, lesson)
    ann = user_of(lesson, "Ann")
    assert figures(client, ann) == (100, [100], 5)
    assert totals()["Ann"] == (1, 0, 100, 100)
    client.force_login(ann)
    assert figures(client, ann) == (600, [100, 500], 10)
    assert client.get("/api/v1/me/stats").json()["trivia"]["total"] == 600


def test_someone_who_joins_later_cannot_open_what_had_finished_before(client, lesson):
    play_round(lesson.advance().join("Eve"), Ann=5)
    client.force_login(user_of(lesson, "Eve"))
    pages = [client.get(each.get_absolute_url()) for each in Round.objects.order_by("pk")]
    assert [page.status_code for page in pages] == [404, 200]
