from typing import Any

from django import forms
from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from games.quizzes import pictures
from games.rooms.admin import SingleRowAdmin

from .models import Profile

LOGO_SIDE = 256


class ProfileForm(forms.ModelForm):  # type: ignore[type-arg]
    new_logo = forms.FileField(
        label=_("Logo"), required=False, help_text=_("A JPEG, PNG, GIF or WebP picture.")
    )
    no_logo = forms.BooleanField(label=_("Remove the logo"), required=False)

    def clean_new_logo(self) -> bytes | None:
        upload = self.cleaned_data["new_logo"]
        try:
            return pictures.cleaned(upload.read(), LOGO_SIDE) if upload else None
        except pictures.BadPicture as error:
            raise forms.ValidationError(str(error)) from error

    def save(self, commit: bool = True) -> Any:
        if self.cleaned_data["new_logo"] or self.cleaned_data["no_logo"]:
            self.instance.logo = self.cleaned_data["new_logo"]
        return super().save(commit)


@admin.register(Profile)
class ProfileAdmin(SingleRowAdmin):
    form = ProfileForm
    fields = ["new_logo", "no_logo", "contact", "privacy_notice"]
