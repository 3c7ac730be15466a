from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ChatConfig(AppConfig):
    name = "games.chat"
    verbose_name = _("Chat")

    def ready(self) -> None:
        from accounts.signals import account_changed, account_deleted, data_requested
        from games.live import extensions
        from games.rooms import seats
        from games.rooms.signals import game_changing
        from games.worker import jobs

        from . import keeping, names, online
        from .extension import chat

        extensions.register(chat)
        seats.NAME_POLICIES.append(names.choose_name)
        game_changing.connect(keeping.keep_switch)
        account_changed.connect(keeping.follow_merge)
        account_deleted.connect(keeping.forget)
        data_requested.connect(keeping.export)
        jobs.register(keeping.prune, every=3600)
        jobs.register(online.forget_lapsed, every=3600)
