from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rooms", "0004_uptime_clock_steps")]

    operations = [
        migrations.RemoveConstraint("room", "one_open_room_for_each_standing_slug"),
        migrations.RenameField("room", "standing", "always_open"),
        migrations.AlterField(
            "room",
            "always_open",
            models.SlugField(
                blank=True,
                help_text="Set for a room that is always open.",
                verbose_name="always open",
            ),
        ),
        migrations.AddConstraint(
            "room",
            models.UniqueConstraint(
                models.F("always_open"),
                condition=models.Q(
                    ("closed_at", None), models.Q(("always_open", ""), _negated=True)
                ),
                name="one_open_room_for_each_always_open_slug",
            ),
        ),
    ]
