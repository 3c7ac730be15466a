from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ChatConfig(AppConfig):
    name = "games.chat"
    verbose_name = _("Chat")

    def ready(self) -> None:
        from accounts.signals import (
            account_changed,
            account_deleted,
            data_requested,
            messages_unwanted,
        )
        from games.live.sockets import extensions
        from games.rooms.actions import seats
        from games.rooms.signals import game_changing, room_going
        from games.worker import jobs

        from . import nicknames, online, retention
        from .consumers import chat

        extensions.register(chat)
        seats.NAME_POLICIES.append(nicknames.choose_name)
        game_changing.connect(retention.keep_switch)
        room_going.connect(retention.empty_room)
        messages_unwanted.connect(retention.erase_messages)
        account_changed.connect(retention.follow_merge)
        account_deleted.connect(retention.forget)
        data_requested.connect(retention.export)
        jobs.register(retention.prune, every=3600)
        jobs.register(online.forget_lapsed, every=3600)
