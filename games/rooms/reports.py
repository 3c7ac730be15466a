"""What games add to a room's report, beside its rounds of questions."""

from typing import Any

from django.db.models import QuerySet

# By the template that draws each: the ids of the rooms that have one.
PARTS: dict[str, QuerySet[Any, Any]] = {}
