from django.db import models


class Plaque(models.Model):
    """Its migration makes one for each room that it finds."""

    code = models.TextField(primary_key=True)

    def __str__(self):
        return self.code
