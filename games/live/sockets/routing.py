from typing import Any

from django.urls import re_path

from .consumers import DirectoryConsumer, RoomConsumer, ScreenConsumer

urlpatterns: list[Any] = [
    re_path(r"^ws/rooms/?$", DirectoryConsumer.as_asgi()),
    re_path(r"^ws/rooms/(?P<code>[^/]+)/?$", RoomConsumer.as_asgi()),
    re_path(r"", ScreenConsumer.as_asgi()),
]
