"""SOS, as the rooms see it."""

from django.utils.translation import gettext_lazy as _

from games.contract import Computer, Game, Variant

from . import computer, projections, settings
from .rules import commands, decide, events, evolve, seating, state, turns
from .services import Services

SOS = Game(
    name="sos",
    format=1,
    state_type=state.State,
    event_types=events.EVENT_TYPES,
    command_types=(commands.Place, commands.Resign),
    settings_type=settings.Settings,
    read_settings=settings.read_settings,
    initial=state.initial,
    decide=decide.decide,
    follow_up=seating.follow_up,
    evolve=evolve.evolve,
    wake_at=turns.wake_at,
    permissions=decide.permissions,
    views=projections.Views,
    summary=projections.summary,
    services=Services,
    computer=Computer(count=computer.count, to_move=computer.to_move, think=computer.think),
    page_context={"sizes": settings.SIZES},
    variants={
        "person": Variant(
            _("SOS for two"),
            _("Take turns to write S or O. Whoever spells SOS most often wins."),
            {},
            seats=2,
            quick_match=True,
            stands_for=_("SOS"),
        ),
        "computer": Variant(
            _("SOS against the computer"),
            _("Three levels, and no clock."),
            {"computer": "medium", "seconds": None},
            seats=1,
        ),
    },
    refusals={
        "cell_taken": _("That cell is taken."),
        "game_in_progress": _("Wait until this game is over."),
        "no_game": _("No game is being played."),
        "no_opponent": _("A game needs two players who are here."),
        "no_seat": _("Both seats are taken. You get the next one that comes free."),
        "not_your_turn": _("It is not your turn."),
        "nothing_to_advance": _("A turn of SOS cannot be skipped."),
        "off_the_grid": _("The row and the column must be numbers from 0 to %(last)d."),
    },
)
