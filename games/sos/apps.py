from django.apps import AppConfig

from games import contract


class SosConfig(AppConfig):
    name = "games.sos"
    verbose_name = "SOS"

    def ready(self) -> None:
        from games.rounds.signals import results_erased
        from games.worker.retention import EXPIRIES

        from .game import SOS
        from .services import erase_names, expire_games

        contract.register(SOS)
        results_erased.connect(erase_names)
        EXPIRIES.append(expire_games)
