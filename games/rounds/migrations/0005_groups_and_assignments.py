import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("groups", "0001_initial"),
        ("rooms", "0007_groups_and_assignments"),
        ("rounds", "0004_quiz_nights"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="participant",
            name="counts",
            field=models.BooleanField(db_default=True),
        ),
        migrations.AddField(
            model_name="participant",
            name="membership",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="results",
                to="groups.membership",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="group",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rounds",
                to="groups.group",
                verbose_name="group",
            ),
        ),
        migrations.AddIndex(
            model_name="participant",
            index=models.Index(
                condition=models.Q(("membership__isnull", False)),
                fields=["membership"],
                name="of_members",
            ),
        ),
    ]
