from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("trivia", "0001_initial"), ("rounds", "0002_gather_stored_rounds")]

    operations = [
        migrations.DeleteModel(name)
        for name in ("GivenAnswer", "AskedQuestion", "Score", "TeamScore", "FinishedRound")
    ]
