"""Apps, pages and their protection."""

import hashlib
from pathlib import Path
from urllib.parse import urlsplit

import django
from csp.constants import NONE, SELF

from .environment import PUBLIC_URL, env, kept_secret_key

# A wheel carries templates/, static/, locale/ and docs/; a checkout has them beside the package.
_package = Path(__file__).resolve().parent.parent
_assets = _package / "assets" if (_package / "assets").is_dir() else _package.parent

DEBUG = env.bool("TRIVIASITE_DEBUG", False)
SECRET_KEY = env.str("TRIVIASITE_SECRET_KEY", "") or kept_secret_key()
LOBBY_CHAT: bool = env.bool("TRIVIASITE_LOBBY_CHAT", True)
OPENTDB_URL: str = env.str("TRIVIASITE_OPENTDB_URL", "https://opentdb.com").rstrip("/")

# How many proxies of the operator's own add to X-Forwarded-For. With none it is ignored.
TRUSTED_PROXIES: int = env.int("TRIVIASITE_TRUSTED_PROXIES", 0)

# Lets a scraper read /metrics. Without it, only staff who may view rooms can.
METRICS_TOKEN: str = env.str("TRIVIASITE_METRICS_TOKEN", "")
# HOST:PORT on which this process serves its own metrics to anyone who can reach it.
METRICS_ADDRESS: str = env.str("TRIVIASITE_METRICS_ADDRESS", "")

# Without a public address the site answers to whatever name the LAN knows it by.
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname, "localhost", "127.0.0.1"] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
_https = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None
SECURE_HSTS_SECONDS = 180 * 24 * 3600 if _https else 0
# These ask for HSTS on every subdomain, and in browsers' own lists. At a school or a firm, those
# names are other people's.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Browsers ignore this header over plain HTTP, and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "connect-src": [SELF],  # The middleware adds the address of the site's sockets.
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

INSTALLED_APPS = [
    "triviasite",
    "accounts",
    "games.groups",
    "games.rounds",
    "games.rooms",
    "games.live",
    "games.worker",
    "games.chat",
    "games.quizzes",
    "games.assignments",
    "games.trivia",
    "games.sos",
    "games.chips",
    "games.poker",
    "stats",
    "django_filters",
    "django_tables2",
    "allauth",
    "allauth.account",
    "allauth.headless",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "triviasite.middleware.CompressingMiddleware",
    "triviasite.middleware.ContentPolicyMiddleware",
    "triviasite.repeated_forms.RepeatedFormMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.errors.ApiRoutingErrorMiddleware",
    "triviasite.middleware.DatabaseOutageMiddleware",
    "triviasite.middleware.OfferedGamesMiddleware",
]

ROOT_URLCONF = "triviasite.urls"
ASGI_APPLICATION = "triviasite.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "triviasite.context_processors.site",
            ],
            # Not in the context, because a page for a failure of the site is drawn without one.
            "builtins": ["triviasite.templatetags.site_name"],
        },
    }
]

# A version in the folder's name, unlike one in each file's, also reaches modules' own imports.
_files = sorted(path for path in (_assets / "static").rglob("*") if path.is_file())
_files += sorted(_assets.glob("locale/*/LC_MESSAGES/djangojs.mo"))
_named = (path.relative_to(_assets).as_posix().encode() + path.read_bytes() for path in _files)
_contents = b"".join([django.__version__.encode(), *_named])
STATIC_VERSION = hashlib.sha256(_contents).hexdigest()[:12]
STATIC_URL = f"/static/{STATIC_VERSION}/"
STATICFILES_DIRS = [_assets / "static"]
MANUAL_DIR = _assets / "docs"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español"), ("fr", "Français"), ("de", "Deutsch")]
LOCALE_PATHS = [_assets / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "accounts": {"level": "INFO"},
        "games": {"level": "INFO"},
    },
}
