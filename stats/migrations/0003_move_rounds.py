from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("stats", "0002_rank_only_public_play"),
        ("rounds", "0002_gather_stored_rounds"),
    ]

    operations = [migrations.DeleteModel(name) for name in ("Result", "Round")]
