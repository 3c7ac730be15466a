"""Single sign-on, through one OpenID Connect provider."""

import sys
from typing import Any
from urllib.parse import urlsplit

from .environment import env

_url = env.str("TRIVIASITE_OIDC_URL", "").strip()
OIDC_URL = _url.removesuffix("/.well-known/openid-configuration").rstrip("/")
OIDC_NAME = env.str("TRIVIASITE_OIDC_NAME", "").strip()
OIDC_DOMAINS = frozenset(each.removeprefix("@") for each in env.words("TRIVIASITE_OIDC_DOMAINS"))
OIDC_IS_GOOGLE = OIDC_URL == "https://accounts.google.com"

SOCIALACCOUNT_ADAPTER = "accounts.sso.SocialAccountAdapter"
SOCIALACCOUNT_PROVIDERS: dict[str, Any] = {}

_client = {
    "client_id": env.str("TRIVIASITE_OIDC_CLIENT_ID", "").strip(),
    "secret": env.str("TRIVIASITE_OIDC_CLIENT_SECRET", "").strip(),
}
if OIDC_URL or any(_client.values()):
    if not (OIDC_URL and all(_client.values())):
        sys.exit("Single sign-on needs all of TRIVIASITE_OIDC_URL, _CLIENT_ID and _CLIENT_SECRET.")
    # allauth believes a token because of the connection that it came over.
    _is_local = urlsplit(OIDC_URL).hostname in ("localhost", "127.0.0.1", "::1")
    if not OIDC_URL.startswith(("https://", "http://") if _is_local else "https://"):
        sys.exit(f"TRIVIASITE_OIDC_URL must begin with https://. It is {OIDC_URL!r}.")
    if OIDC_IS_GOOGLE and not OIDC_DOMAINS:
        sys.exit("Anyone can get a Google account, so name yours in TRIVIASITE_OIDC_DOMAINS.")
    OIDC_NAME = OIDC_NAME or urlsplit(OIDC_URL).hostname or ""
    _options = {"server_url": OIDC_URL, "oauth_pkce_enabled": True}
    SOCIALACCOUNT_PROVIDERS["openid_connect"] = {
        "APPS": [{"provider_id": "sso", "name": OIDC_NAME, "settings": _options, **_client}]
    }
