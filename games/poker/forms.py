"""A table on the front page: the form that opens one, and its line in a list."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.contract import Description

from .settings import MAX_NAME_LENGTH, MAX_SEATS, Settings

DEFAULTS = Settings()
PACES = {
    "quick": _("Quick: up to half an hour"),
    "standard": _("Standard: up to an hour"),
    "long": _("Long: up to two hours"),
}


class TableForm(forms.Form):
    name = forms.CharField(label=_("Table name"), max_length=MAX_NAME_LENGTH, required=False)
    buy_in = forms.IntegerField(label=_("Buy-in"), min_value=2, initial=DEFAULTS.buy_in)
    big_blind = forms.IntegerField(label=_("Big blind"), min_value=2, initial=DEFAULTS.big_blind)
    ante = forms.IntegerField(label=_("Ante"), min_value=0, required=False)
    seats = forms.IntegerField(
        label=_("Seats"), min_value=2, max_value=MAX_SEATS, initial=DEFAULTS.seats
    )


class HomeForm(forms.Form):
    name, buy_in, big_blind, seats = map(
        TableForm.base_fields.get, ("name", "buy_in", "big_blind", "seats")
    )


class TournamentForm(forms.Form):
    pace = forms.ChoiceField(
        label=_("Length, for six players"), choices=PACES, initial=DEFAULTS.pace
    )
    seats = TableForm.base_fields["seats"]
    computers = forms.IntegerField(
        label=_("Computer players"), min_value=0, max_value=MAX_SEATS - 1, initial=0
    )


def describe(settings: Settings) -> Description:
    is_tournament = settings.mode == "tournament"
    facts = [
        gettext("blinds %(small)d/%(big)d")
        % {"small": settings.big_blind // 2, "big": settings.big_blind},
        gettext("ante %(chips)d") % {"chips": settings.ante} if settings.ante else "",
        "" if is_tournament else gettext("buy-in %(chips)d") % {"chips": settings.buy_in},
        gettext("%(count)d seats") % {"count": settings.seats},
    ]
    return Description(settings.name, tuple(filter(None, facts)))
