"""The benchmark writes its data in SQL, which a change of a model would silently leave behind."""

import pytest

from accounts.models import User
from bench import statistics
from games.rounds.models import Round

pytestmark = [pytest.mark.django_db, pytest.mark.once]


def test_every_page_of_the_benchmark_opens_on_its_data(client):
    paths = statistics.fill(players=200).values()
    client.force_login(User.objects.get(pk=2))
    assert [path for path in paths if client.get(path).status_code != 200] == []

    statistics.finish_a_round(players=20)
    assert Round.objects.latest("pk").participants.count() == 20
