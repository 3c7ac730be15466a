from itertools import groupby
from operator import attrgetter

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef


def mark_the_silent(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    answers = apps.get_model("trivia", "GivenAnswer").objects.filter(
        member=OuterRef("member"), question__room=OuterRef("room"), question__turn=OuterRef("turn")
    )
    scores = apps.get_model("trivia", "Score").objects.using(alias)
    scores.filter(~Exists(answers), adjustment=0).update(took_part=False)


def place_the_teams(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """As their podiums did."""
    scores = apps.get_model("trivia", "TeamScore").objects.using(schema_editor.connection.alias)
    rows = list(scores.order_by("room", "turn", "-points"))
    for _round, group in groupby(rows, attrgetter("room_id", "turn")):
        teams = list(group)
        points = [team.points for team in teams]
        for team in teams:
            team.rank = points.index(team.points) + 1
            team.won = team.rank == 1 and (points[0] > 0 or points[0] > points[-1])
    scores.bulk_update(rows, ["rank", "won"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("trivia", "0001_initial")]

    operations = [
        migrations.AddField("score", "took_part", models.BooleanField(default=True)),
        migrations.AddField("teamscore", "rank", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField("teamscore", "won", models.BooleanField(default=False)),
        migrations.RunPython(mark_the_silent, migrations.RunPython.noop),
        migrations.RunPython(place_the_teams, migrations.RunPython.noop),
    ]
