"""The part of allauth that the site offers, at allauth's own paths and under its own names.

The rest (further addresses, phones, codes) needs mail, or would give a guest a password.
"""

from allauth.account import views as allauth
from django.urls import include, path, re_path

from . import headless, sso, views

pages = [
    path("", views.index),
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("login/", views.LoginView.as_view(), name="account_login"),
    path("oidc/<slug:provider_id>/login/", sso.login, name="openid_connect_login"),
    path("oidc/<slug:provider_id>/login/callback/", sso.callback, name="openid_connect_callback"),
    path("guest/", views.last_guest, name="account_guest"),
    path("logout/", allauth.logout, name="account_logout"),
    path("data/", views.my_data, name="account_data"),
    path("data/download/", views.download_data, name="account_download"),
    path("delete/", views.delete_account, name="account_delete"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", views.PasswordChangeView.as_view(), name="account_change_password"),
    path(
        "password/reset/",
        views.with_passwords(views.PasswordResetView.as_view()),
        name="account_reset_password",
    ),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.with_passwords(allauth.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
]


urlpatterns = [
    path("accounts/", include(pages)),
    path("_allauth/app/v1/", include(headless.urlpatterns)),
]
