"""A quiz with one question of every kind, for a new host to try. It is model-written."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.questions import Item

from . import own
from .models import Quiz


def quiz_for(owner: User) -> Quiz:
    title = _("A two-minute tour")
    kept = Quiz.objects.of(owner.pk).filter(title=title, questions__isnull=False).first()
    return kept or own.create(owner, title, [item.question() for item in _items()])


def _items() -> list[Item]:
    return [
        _item("choice", _("Which planet has the most moons?"), _("Mars|Saturn|Venus|Neptune"), 1),
        _item("boolean", _("An octopus has three hearts."), _("True|False"), 0),
        _item(
            "multiple",
            _("Which of these equal $\\frac{1}{2}$?"),
            r"$\frac{3}{6}$|$2^{-1}$|$\sqrt{2}$|$0.2$",
            *(0, 1),
        ),
        _item("typed", _("What does this print?") + '\n```\nprint("ha" * 2)\n```', "haha", 0),
        _item("number", _("How many keys has a piano?"), "88", 0),
        _item("order", _("Put these in order, the lightest first."), _("Bee|Cat|Horse"), 0, 1, 2),
        _item(
            "match",
            _("Match each country with its capital."),
            _("Peru -> Lima|Kenya -> Nairobi|Norway -> Oslo"),
            *(0, 1, 2),
        ),
        _item("poll", _("Tea or coffee?"), _("Tea|Coffee")),
        _item("cloud", _("Name a fruit.")),
        _item("open", _("What makes a good quiz night?")),
        Item(
            kind="slide",
            text=_("That is every kind."),
            explanation=_("Your own questions can also have pictures, sound and video."),
            choices=(),
            correct=(),
        ),
    ]


def _item(kind: str, text: str, choices: str = "", *correct: int) -> Item:
    listed = tuple(filter(None, choices.split("|")))
    return Item(kind=kind, text=text, choices=listed, correct=correct)
