from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("quizzes", "0003_fill_payloads")]

    operations = [
        migrations.RemoveField("quizquestion", name)
        for name in ("kind", "choices", "correct", "tolerance")
    ]
