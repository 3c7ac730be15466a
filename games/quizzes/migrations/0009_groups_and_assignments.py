import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("quizzes", "0008_quiz_nights"),
        ("rounds", "0005_groups_and_assignments"),
    ]

    operations = [
        migrations.AddField(
            model_name="quizquestion",
            name="set_in",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="set_questions",
                to="rounds.round",
            ),
        ),
    ]
