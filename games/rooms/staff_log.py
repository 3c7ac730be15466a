"""What staff do in a room goes into admin's history, just as what they do in admin."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Model

from accounts.logins import Login
from games.contract import Command


def record(login: Login, subject: Model, command: Command) -> None:
    """Only the command's name, since its fields may hold a person's name or words."""
    message = f"Sent “{command.__struct_config__.tag}” from outside admin."
    LogEntry.objects.log_actions(login.user_id, [subject], CHANGE, message)
