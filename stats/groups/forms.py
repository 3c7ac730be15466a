from io import BytesIO
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import fold
from games.groups.models import Group, Membership
from games.quizzes import formats

from .members import check_may_lead_another
from .name_lists import names_in


class NamesForm(forms.Form):
    names = forms.CharField(
        label=_("Names"),
        required=False,
        widget=forms.Textarea({"rows": 6, "dir": "auto"}),
        help_text=_("One on each line, or pasted from a spreadsheet. Each gets a pass."),
    )
    file = forms.FileField(label=_("Or a list in a file"), required=False)

    # Whether the names had to be picked out of more, so that their leader should see them first.
    is_a_guess = False

    def clean(self) -> dict[str, Any]:
        typed, file = self.cleaned_data.get("names", ""), self.cleaned_data.get("file")
        lines = [" ".join(line.split()) for line in typed.splitlines() if line.strip()]
        try:
            names = lines if "checked" in self.data else _read(BytesIO(typed.encode("utf-8-sig")))
            names = [*names, *(_read(file) if file else ())]
        except formats.Unreadable as error:
            raise ValidationError({"file" if file else "names": str(error)}) from None
        self.is_a_guess = names != lines
        self.data = {**dict(self.data.items()), "names": "\n".join(names)}
        return self.cleaned_data | {"names": names}


class NewGroupForm(NamesForm):
    name = forms.CharField(label=_("The class or league"), max_length=80)
    field_order = ["name"]


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    leader_names = forms.CharField(
        label=_("Leaders"),
        widget=forms.Textarea({"rows": 2}),
        help_text=_("Their usernames, one on each line. Each can see and change everything."),
    )

    class Meta:
        model = Group
        fields = ["name", "leader_names", "open_door", "ranking", "best_nights", "archived"]

    def __init__(self, data: QueryDict | None, instance: Group) -> None:
        names = "\n".join(instance.leaders.values_list("username", flat=True))
        super().__init__(data, instance=instance, initial={"leader_names": names})

    def clean_best_nights(self) -> int | None:
        return self.cleaned_data["best_nights"] or None

    def clean_leader_names(self) -> list[User]:
        names = filter(str.strip, self.cleaned_data["leader_names"].splitlines())
        leaders = [*map(_account, names)]
        for newcomer in set(leaders) - set(self.instance.leaders.all()):
            check_may_lead_another(newcomer)
        return leaders

    def save(self, commit: bool = True) -> Any:
        self.instance.leaders.set(self.cleaned_data["leader_names"])
        return super().save(commit)


class MemberForm(forms.Form):
    name = forms.CharField(label=_("Name"))
    extra_time = forms.TypedChoiceField(
        label=_("Time allowed"),
        choices=Membership.ExtraTime.choices,
        coerce=float,
        help_text=_("In this group’s games, and in its homework that has a clock."),
    )


def _read(file: Any) -> list[str]:
    return names_in(formats.rows_in(file))


def _account(username: str) -> User:
    if account := User.objects.filter(folded_username=fold(username)).first():
        return account
    raise ValidationError(_("Nobody has the username “%s”.") % username.strip())
