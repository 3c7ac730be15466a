from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("quizzes", "0001_initial"), ("rooms", "0001_initial")]

    operations = [
        migrations.AlterField(
            "quizquestion",
            "quiz",
            models.ForeignKey(
                "quizzes.quiz", models.SET_NULL, db_index=False, null=True, related_name="questions"
            ),
        ),
        migrations.CreateModel(
            "DealtQuestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "question",
                    models.ForeignKey(
                        "quizzes.quizquestion", models.DO_NOTHING, related_name="deals"
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        "rooms.room", models.CASCADE, db_index=False, related_name="+"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        "room", "number", name="one_dealt_question_for_each_number"
                    )
                ]
            },
        ),
        migrations.AddField("quizquestion", "size", models.PositiveIntegerField(default=0)),
        migrations.AddField(
            "quizquestion", "payload", models.JSONField(default=dict), preserve_default=False
        ),
    ]
