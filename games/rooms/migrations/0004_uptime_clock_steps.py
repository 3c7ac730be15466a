from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rooms", "0003_member_first_turn")]

    operations = [
        migrations.AddField("uptime", "machine", models.TextField(db_default="")),
        migrations.AddField("uptime", "boot_ms", models.BigIntegerField(db_default=0)),
    ]
