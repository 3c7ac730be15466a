"""Who may sign in, and how."""

import sys
from operator import attrgetter
from urllib.parse import urlsplit

from .environment import PUBLIC_URL, SITE_NAME, env
from .limits import ARRIVALS_PER_MINUTE, RATE_LIMITS

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"

# A guest has no way back in once their session ends.
GUEST_SESSION_AGE = 365 * 24 * 3600

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.SignupForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_USER_DISPLAY = attrgetter("name")
# A guest is logged in, and must still reach the login and sign-up pages.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = f"[{SITE_NAME}] "

# A classroom shares one address, so mistakes count against the account alone.
ACCOUNT_RATE_LIMITS = RATE_LIMITS and {
    "signup": f"{ARRIVALS_PER_MINUTE}/m/ip",
    "login": f"{ARRIVALS_PER_MINUTE}/m/ip",
    "login_failed": "10/5m/key",
    "reset_password": "100/m/ip,3/m/key",
    "reset_password_from_key": "100/m/ip",
}

HEADLESS_CLIENTS = ["app"]
HEADLESS_TOKEN_STRATEGY = "allauth.headless.tokens.strategies.jwt.JWTTokenStrategy"
HEADLESS_JWT_ALGORITHM = "HS256"
HEADLESS_JWT_ACCESS_TOKEN_EXPIRES_IN = 15 * 60
HEADLESS_JWT_REFRESH_TOKEN_EXPIRES_IN = 7 * 24 * 3600
HEADLESS_JWT_ROTATE_REFRESH_TOKEN = True
# Otherwise a token outlives a logout or a ban.
HEADLESS_JWT_STATEFUL_VALIDATION_ENABLED = True

MAIL_CONFIGURED = bool(env.str("TRIVIASITE_EMAIL_URL", ""))
if MAIL_CONFIGURED:
    if not PUBLIC_URL:
        sys.exit("TRIVIASITE_EMAIL_URL needs TRIVIASITE_PUBLIC_URL, the address for links in mail.")
    globals().update(env.email_url("TRIVIASITE_EMAIL_URL"))
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = (
        env.str("TRIVIASITE_EMAIL_FROM", "") or f"triviasite@{urlsplit(PUBLIC_URL).hostname}"
    )
