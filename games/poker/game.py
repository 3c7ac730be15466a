"""Texas Hold'em, as the rooms see it."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.contract import Computer, Game, Variant

from . import computer, forms, projections, settings
from .rules import commands, decide, events, evolve, flow, state
from .services import Services

POKER = Game(
    name="poker",
    format=1,
    state_type=state.State,
    event_types=events.EVENT_TYPES,
    command_types=commands.COMMAND_TYPES,
    settings_type=settings.Settings,
    read_settings=settings.read_settings,
    initial=state.initial,
    decide=decide.decide,
    follow_up=flow.follow_up,
    evolve=evolve.evolve,
    wake_at=flow.wake_at,
    permissions=decide.permissions,
    views=projections.Views,
    summary=projections.summary,
    services=Services,
    computer=Computer(
        count=computer.count,
        to_move=computer.to_move,
        think=computer.think,
        name=pgettext_lazy("a poker player's name", "Computer"),
    ),
    ranked_by="total",
    page_context={"paces": forms.PACES},
    variants={
        "home": Variant(
            _("Poker with friends"),
            _("No accounts. The chips are for tonight, and a ledger says who is up."),
            {"mode": "home", "autostart": True},
            entrance=commands.Sit(0),
            seats=forms.DEFAULTS.seats,
            form=forms.HomeForm,
            describe=forms.describe,
            ranked=False,
            stands_for=_("Poker"),
        ),
        "tournament": Variant(
            _("Poker tournament"),
            _("No accounts. Equal stacks and rising blinds, until one player has every chip."),
            {"mode": "tournament"},
            entrance=commands.Sit(0),
            seats=forms.DEFAULTS.seats,
            form=forms.TournamentForm,
            describe=forms.describe,
            ranked=False,
        ),
        "table": Variant(
            _("Texas Hold'em"),
            _("Play money from your balance on this site, two to nine at a table."),
            {},
            entrance=commands.Sit(0),
            needs_account=True,
            seats=forms.DEFAULTS.seats,
            form=forms.TableForm,
            describe=forms.describe,
        ),
        "practice": Variant(
            _("Hold'em practice"),
            _("Free chips, and computer players in the empty seats."),
            {"practice": True, "computers": 5, "min_players": 2, "autostart": True},
            seats=forms.DEFAULTS.seats,
            entrance=commands.Sit(0),
            describe=forms.describe,
        ),
    },
    refusals={
        "all_away": _("The tournament waits, since all its players are away."),
        "already_seated": _("You already have a seat at this table."),
        "bad_raise": _("Raise to a whole number from %(least)d to %(most)d."),
        "buy_in_below_blind": _("The buy-in must cover the big blind and the ante: %(least)d."),
        "check_is_free": _("There is nothing to call, so check instead of folding."),
        "computers_only_practise": _(
            "Computer players sit only at practice tables and in tournaments."
        ),
        "hand_in_progress": _("Wait until this hand is over."),
        "insufficient_balance": _("Your balance is only %(balance)d chips."),
        "mode_is_fixed": _("A table in use keeps its kind of game. Choose Next game."),
        "no_hand": _("No hand is being played."),
        "no_more_time": _("Your time bank has no more for this turn."),
        "no_person": _("Computers do not play by themselves. Take a seat first."),
        "no_raise": _("You can only call or fold here."),
        "no_rebuys": _("Nobody can add chips in a tournament."),
        "no_such_rebuy": _("That request for chips has changed, or has been answered."),
        "no_such_seat": _("The seat must be a number from 0 to %(last)d."),
        "not_seated": _("Take a seat first."),
        "not_your_turn": _("It is not your turn."),
        "nothing_to_advance": _("A turn of poker cannot be skipped."),
        "nothing_to_show": _("You can show your cards after winning with them unseen."),
        "practice_has_no_mode": _("A practice table cannot be a home game or a tournament."),
        "practice_is_fixed": _("A table cannot change to or from practice. Open another."),
        "seat_in_use": _("Someone is sitting in a seat that this would remove."),
        "seat_taken": _("That seat is taken."),
        "stake_too_large": _("Bring at most %(most)d chips, and ask the host for more."),
        "stake_too_small": _("Bring at least %(least)d chips."),
        "too_few_players": _("A hand needs %(needed)d players who are ready, not %(ready)d."),
        "too_few_seats": _("A hand cannot need more players than the %(seats)d seats."),
        "tournament_has_begun": _("The tournament has begun, so its seats and terms are fixed."),
        "tournament_is_over": _("The tournament is over. The host can start another."),
    },
)
