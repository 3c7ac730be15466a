import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("groups", "0001_initial"),
        ("rooms", "0006_quiz_nights"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="group",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="rooms",
                to="groups.group",
                verbose_name="group",
            ),
        ),
    ]
