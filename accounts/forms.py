"""allauth's forms in the site's words."""

from typing import Any

from allauth.account import forms
from django.conf import settings
from django.forms import Form
from django.utils.translation import gettext_lazy as _

PASSWORD_RULES = _("At least 8 characters, and not a common password.")


class LoginForm(forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Username or email")
        self.fields["login"].widget.attrs.update(autocomplete="username", autocapitalize="none")
        if not settings.PASSWORDS:
            self.fields["password"].help_text = ""  # A link to reset it.
        self.fields["remember"].label = _("Stay logged in")
        self.fields["remember"].initial = True


class SignupForm(forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = (
            _("Other players see this. Up to %d characters.") % settings.MAX_NAME_LENGTH
        )
        self.fields["password1"].help_text = PASSWORD_RULES


class ChangePasswordForm(forms.ChangePasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["oldpassword"].label = _("Current password")
        _word_new_password(self)


class ResetPasswordKeyForm(forms.ResetPasswordKeyForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word_new_password(self)


def _word_new_password(form: Form) -> None:
    form.fields["password1"].label = _("New password")
    form.fields["password1"].help_text = PASSWORD_RULES
    form.fields["password2"].label = _("New password again")
