"""Chat's refusals: a code for programs, and a sentence for people."""

import operator

from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from games.contract import Refusal

REFUSALS = {
    "empty": ("invalid", _("Type a message first.")),
    "too_long": (
        "invalid",
        _("A message can have at most %(limit)d characters. This one has %(length)d."),
    ),
    "control_characters": ("invalid", _("A message cannot contain control characters.")),
    "filtered": ("invalid", _("The word filter does not allow “%(word)s”.")),
    "filtered_name": ("invalid", _("The word filter does not allow that name. Choose another.")),
    "no_such_message": ("invalid", _("There is no such message. It may have been deleted.")),
    "whom": ("invalid", _("Name either a player or a message.")),
    "yourself": ("invalid", _("That is you.")),
    "rooms_only": ("invalid", _("Private messages and nicknames are only for rooms.")),
    "chat_off": ("forbidden", _("Chat is switched off here.")),
    "private_off": ("forbidden", _("Private messages are switched off here.")),
    "muted": ("forbidden", _("You have been muted here.")),
    "blocked": ("forbidden", _("That player takes no private messages from you.")),
    "you_blocked": (
        "forbidden",
        _("You have blocked that player. Undo it in Chat settings first."),
    ),
    "join_first": ("forbidden", _("Join the game to send that.")),
    "staff_only": ("forbidden", _("Only staff can do that.")),
    "no_lobby": ("no_such_room", _("This site has no chat on its front page.")),
    "too_fast": (
        "rate_limited",
        _("Too fast: at most %(limit)d messages in %(seconds)d s. Wait %(wait)d s."),
    ),
    "too_busy": (
        "rate_limited",
        _("Chat is busy: it delivers at most %(limit)d messages a second here. Wait %(wait)d s."),
    ),
    "too_many_actions": (
        "rate_limited",
        _("Too fast: at most %(limit)d blocks and reports a minute. Wait %(wait)d s."),
    ),
}

# Chat judges many people's messages at once, so each is worded only on its way to its reader.
_filled = lazy(operator.mod, str)


def refusal(reason: str, **details: object) -> Refusal:
    code, sentence = REFUSALS[reason]
    return Refusal(code, "explained", text=_filled(sentence, details))
