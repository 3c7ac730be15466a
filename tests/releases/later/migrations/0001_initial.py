from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rooms", "0001_initial")]
    operations = [
        migrations.CreateModel("Plaque", [("code", models.TextField(primary_key=True))]),
        migrations.RunSQL("INSERT INTO later_plaque SELECT code FROM rooms_room"),
    ]
