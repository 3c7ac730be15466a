"""The part of allauth that the site offers, at allauth's own paths and under its own names.

The rest (further addresses, phones, codes) needs mail, or would give a guest a password.
"""

from allauth.account import views as allauth
from allauth.headless.account.views import SessionView
from allauth.headless.base.views import ConfigView
from allauth.headless.constants import Client
from django.urls import include, path, re_path

from . import headless, views

pages = [
    path("", views.index),
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("login/", views.LoginView.as_view(), name="account_login"),
    path("guest/", views.last_guest, name="account_guest"),
    path("logout/", allauth.logout, name="account_logout"),
    path("data/", views.my_data, name="account_data"),
    path("data/download/", views.download_data, name="account_download"),
    path("delete/", views.delete_account, name="account_delete"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", views.PasswordChangeView.as_view(), name="account_change_password"),
    path("password/reset/", views.PasswordResetView.as_view(), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
]

for_programs = [
    path(route, view.as_api_view(client=Client.APP))
    for route, view in {
        "config": ConfigView,
        "auth/signup": headless.SignupView,
        "auth/login": headless.LoginView,
        "auth/session": SessionView,
        "auth/password/request": headless.RequestPasswordResetView,
        "auth/password/reset": headless.ResetPasswordView,
        "account/password/change": headless.ChangePasswordView,
        "tokens/refresh": headless.RefreshTokenView,
    }.items()
]

urlpatterns = [
    path("accounts/", include(pages)),
    path("_allauth/app/v1/", include(for_programs)),
]
