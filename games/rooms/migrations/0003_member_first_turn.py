from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rooms", "0002_forget_deleted_names")]

    operations = [
        migrations.AddField("member", "first_turn", models.PositiveIntegerField(db_default=0))
    ]
