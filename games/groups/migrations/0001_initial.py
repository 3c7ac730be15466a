import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "open_door",
                    models.BooleanField(
                        default=False,
                        verbose_name="a new table or player may add itself, by joining a room",
                    ),
                ),
                (
                    "archived",
                    models.BooleanField(
                        default=False, verbose_name="archived: no more games, homework or members"
                    ),
                ),
                (
                    "ranking",
                    models.CharField(
                        choices=[
                            ("points", "The points scored on each night"),
                            ("places", "Each night’s places: 10, 8, 6, 5, 4, 3, 2, then 1"),
                        ],
                        default="points",
                        max_length=10,
                        verbose_name="the league table adds up",
                    ),
                ),
                (
                    "best_nights",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="How many. Leave it blank to count them all.",
                        null=True,
                        verbose_name="count only the best nights",
                    ),
                ),
                (
                    "join_key",
                    models.CharField(editable=False, max_length=32, null=True, unique=True),
                ),
                (
                    "table_key",
                    models.CharField(editable=False, max_length=32, null=True, unique=True),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created at")),
                (
                    "leaders",
                    models.ManyToManyField(
                        related_name="led_groups",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="leaders",
                    ),
                ),
            ],
            options={
                "verbose_name": "group",
                "verbose_name_plural": "groups",
                "ordering": ["archived", "name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField(verbose_name="name")),
                ("outline", models.TextField(editable=False)),
                (
                    "extra_time",
                    models.FloatField(
                        choices=[
                            (1.0, "The same as everyone"),
                            (1.25, "A quarter more"),
                            (1.5, "Half as much again"),
                            (2.0, "Twice as long"),
                            (3.0, "Three times as long"),
                        ],
                        default=1.0,
                        verbose_name="time allowed",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="groups.group",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="group_memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "member",
                "verbose_name_plural": "members",
                "ordering": ["outline"],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("group"), models.F("user"), name="one_membership_for_each_user"
                    ),
                    models.UniqueConstraint(
                        models.F("group"), models.F("outline"), name="one_membership_for_each_name"
                    ),
                ],
            },
        ),
    ]
