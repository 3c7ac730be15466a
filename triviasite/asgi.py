"""The site as one ASGI application: pages and the API over HTTP, rooms over sockets."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter

from .server.handler import PooledHandler
from .server.middleware import BodyLimit, BrowserScheme, body_limit
from .server.shared_cache import SharedCache

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "triviasite.settings")
django.setup(set_prefix=False)

# Consumers import models, which need Django to be set up first.
from games.chat import consumers  # noqa: E402
from games.live.sockets import routing  # noqa: E402

application = ProtocolTypeRouter(
    {
        "http": BodyLimit(SharedCache(BrowserScheme(PooledHandler())), body_limit),
        # No middleware: consumers check credentials and origin themselves.
        "websocket": URLRouter([*consumers.urlpatterns, *routing.urlpatterns]),
    }
)
