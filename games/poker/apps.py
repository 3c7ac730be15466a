from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from games import contract


class PokerConfig(AppConfig):
    name = "games.poker"
    verbose_name = _("Poker")

    def ready(self) -> None:
        from accounts.signals import account_deleted, data_requested
        from games.rooms.reports import PARTS
        from games.rooms.signals import room_going
        from games.worker.retention import EXPIRIES

        from .game import POKER
        from .personal_data import delete_hands, disown, expire_hands, own_data

        contract.register(POKER)
        data_requested.connect(own_data)
        account_deleted.connect(disown)
        room_going.connect(delete_hands)
        EXPIRIES.append(expire_hands)
        PARTS["poker/report.html"] = self.get_model("Tally")._default_manager.values("match__room")
