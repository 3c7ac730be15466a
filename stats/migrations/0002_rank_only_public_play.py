from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Count, Max, Q, Sum


def unrank_private_rounds(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The results stay. Only the tables of rankings lose them."""

    def rows_of(model: str) -> Any:
        return apps.get_model("stats", model).objects.using(schema_editor.connection.alias)

    private = rows_of("Round").filter(ranked=True, room__public=False, room__host__isnull=False)
    if not private.update(ranked=False):
        return
    for ladder in rows_of("Ladder"):
        results = rows_of("Result").filter(
            round__ranked=True, round__game=ladder.game, round__variant=ladder.variant
        )
        if ladder.since != date.min:
            monday = datetime.combine(ladder.since, time.min, UTC)
            results = results.filter(
                round__finished_at__gte=monday, round__finished_at__lt=monday + timedelta(weeks=1)
            )
        totals = rows_of("Total").filter(ladder=ladder)
        kept = list(recounted(totals, results))
        totals.delete()
        totals.bulk_create(kept, batch_size=500)


def recounted(totals: Any, results: Any) -> Iterator[Any]:
    sums = results.values_list("user").annotate(
        played=Count("pk"), wins=Count("pk", filter=Q(won=True)), top=Max("score"), sum=Sum("score")
    )
    by_user = {user: figures for user, *figures in sums}
    for row in totals:
        if row.user_id in by_user:
            row.played, row.wins, row.best, row.total = by_user[row.user_id]
            row.win_rate, row.average = row.wins / row.played, row.total / row.played
            yield row


class Migration(migrations.Migration):
    dependencies = [("stats", "0001_initial")]

    operations = [migrations.RunPython(unrank_private_rounds, migrations.RunPython.noop)]
