from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, QueryDict
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from accounts import logins
from accounts.guests import become_guest
from accounts.logins import Login
from games.contract import Game, Refusal, Variant
from games.rooms.offers import offered_games
from games.rooms.permissions import check_may_host


def variants() -> dict[str, tuple[Game[Any], Variant]]:
    """Every way to play, by a slug such as `trivia-classic`."""
    return {
        f"{game.name}-{name}": (game, variant)
        for game in offered_games().values()
        for name, variant in game.variants.items()
    }


def sign_in(request: HttpRequest, name: str) -> Login:
    """The visitor's login, as a guest with this name unless they have an account."""
    try:
        become_guest(request, name)
    except ValidationError as error:
        code, wait = error.code or "invalid", getattr(error, "retry_after", None)
        raise Refusal(code, "explained", text=error.messages[0], retry_after=wait) from error
    login = logins.from_request(request)
    assert login is not None
    return login


def as_a_host(request: HttpRequest, name: str) -> Login:
    """Someone who only wants a room need not think of a name."""
    check_may_host(login := logins.from_request(request))
    return login or sign_in(request, name or pgettext("a name", "Host"))


class HostForm(forms.Form):
    variant = forms.ChoiceField(choices=lambda: [(slug, slug) for slug in variants()])
    name = forms.CharField(label=_("Your name"), required=False)
    public = forms.BooleanField(
        label=_("List it on the front page"),
        help_text=_(
            "Anyone can then join, and results go into the site's rankings and the players' public "
            "profiles. Otherwise they stay in the room."
        ),
        required=False,
    )
    accounts_only = forms.BooleanField(label=_("Only people with an account"), required=False)

    def __init__(self, data: QueryDict | None = None) -> None:
        is_usual = data is not None and "usual" in data
        if data and is_usual:
            # One tap on a game takes its defaults, whatever the rest of the page says.
            fields = {"usual": "1", "variant": data.get("usual", ""), "name": data.get("name", "")}
            data = QueryDict(urlencode(fields))
        super().__init__(data)
        # Each variant's own questions. Only those of the chosen one have been answered.
        self.extras = {
            slug: variant.form(
                data if data and data.get("variant") == slug and not is_usual else None,
                prefix=slug,
                use_required_attribute=False,
            )
            for slug, (_game, variant) in variants().items()
            if variant.form
        }

    def clean(self) -> dict[str, Any]:
        answers = {}
        if (extra := self.extras.get(self.cleaned_data.get("variant", ""))) and extra.is_bound:
            for field, errors in extra.errors.items():
                self.add_error(None, f"{extra[field].label}: {errors[0]}")
            answers = {name: v for name, v in extra.cleaned_data.items() if v is not None}
        return self.cleaned_data | {"answers": answers}

    @property
    def offers(self) -> list[tuple[str, Variant, forms.Form | None]]:
        return [(slug, each, self.extras.get(slug)) for slug, (_game, each) in variants().items()]
