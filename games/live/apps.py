from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "games.live"

    def ready(self) -> None:
        from .sockets import extensions
        from .sockets.reactions import Reactions

        extensions.register(Reactions())
