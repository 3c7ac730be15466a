from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from accounts import guests
from accounts.models import User
from tests.support import wait_until

from .support import play_to_last_reveal, seat_account, totals, user_of


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_stat_clear_snapshot()")
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity"
            " WHERE wait_event_type = 'Lock' AND datname = current_database()"
        )
        return cursor.fetchone()


def on_its_own_connection(step):
    try:
        step()
    finally:
        connection.close()


@pytest.mark.cluster
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("order", [1, -1], ids=["merge first", "finish first"])
def test_a_merge_that_overlaps_the_finish_loses_no_result(room, order):
    account, guest = seat_account(room, "Ada"), user_of(room, "Ann")
    play_to_last_reveal(room, Ann=5, Bob=0)
    first, second = [lambda: guests.merge(guest, account), room.advance][::order]
    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            first()
            overlapping = pool.submit(on_its_own_connection, second)
            wait_until(someone_waits_for_a_lock)
        overlapping.result()
    assert totals() == {"Ada": (1, 1, 500, 500), "Bob": (1, 0, -500, -500)}


@pytest.mark.cluster
@pytest.mark.django_db(transaction=True)
def test_a_merge_locks_its_users_in_the_order_that_a_finishing_round_does(room):
    account, guest = seat_account(room, "Ada"), user_of(room, "Newer")
    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            User.objects.locked([account.pk])
            merging = pool.submit(on_its_own_connection, lambda: guests.merge(guest, account))
            wait_until(someone_waits_for_a_lock)
            User.objects.locked([guest.pk])
        merging.result()
    assert user_of(room, "Newer").merged_into == account
