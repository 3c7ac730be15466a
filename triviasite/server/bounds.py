"""What one connection may take, on either server."""

from django.conf import settings

BACKLOG = 4096
PING_SECONDS = 10
MAX_UNREAD_BYTES = 2 * 1024 * 1024


def max_message_bytes() -> int:
    """Well above the site's own limit on a frame, so that the consumer can explain that one."""
    return max(1024 * 1024, 2 * settings.MAX_FRAME_BYTES)
