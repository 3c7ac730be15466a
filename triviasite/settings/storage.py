"""One code path, two sizes: SQLite and memory by default, PostgreSQL and Redis when named."""

import sys
from typing import Any

from .environment import DATA_DIR, env

REDIS_URL: str = env.redis_url("REDIS_URL", "")
# Clips. No address serves this folder: each clip goes through a view that checks who is asking.
MEDIA_ROOT = DATA_DIR / "media"
FILE_UPLOAD_PERMISSIONS, FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o600, 0o700
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

DATABASE_CONNECTIONS: int = env.int("TRIVIASITE_DATABASE_CONNECTIONS", 30)
if DATABASE_CONNECTIONS < 5:
    sys.exit(f"TRIVIASITE_DATABASE_CONNECTIONS must be 5 or more, not {DATABASE_CONNECTIONS}.")

HTTP_THREADS = 12
PASSWORD_THREADS = 3
SSO_THREADS = 8
READER_THREADS = 3
JOB_THREADS = 3
CHAT_THREADS = 2

_database: dict[str, Any]
if env.str("DATABASE_URL", ""):
    WRITER_THREADS = 4
    _database = env.db("DATABASE_URL") | {"ENGINE": "triviasite.server.postgresql"}
    # They outlive their transaction, after which PgBouncer may pick another connection.
    _database["DISABLE_SERVER_SIDE_CURSORS"] = True
    _database["OPTIONS"] = {
        "connect_timeout": 3,
        "tcp_user_timeout": 10_000,
        **_database.get("OPTIONS", {}),
        # Left to retry for long, the pool backs off until it misses the server's return by minutes.
        "pool": {
            "min_size": 2,
            "max_size": DATABASE_CONNECTIONS,
            "timeout": 3,
            "reconnect_timeout": 1,
        },
    }
else:
    WRITER_THREADS = 1
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "triviasite.sqlite3",
        # Every thread that uses it is long-lived, and opening the file again is slow.
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A transaction that began as a read cannot wait for the write lock; it just fails.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
DATABASES = {"default": _database}

_layer: dict[str, Any]
# Logins are counted here. At the default of 300 entries a crowd would flush the counts out.
_cache: dict[str, Any] = {"OPTIONS": {"MAX_ENTRIES": 100_000}}
if REDIS_URL:
    # The standard Redis layer drops messages silently and goes deaf after a Redis restart.
    _layer = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_timeout": 5, "max_connections": 50}]},
    }
    _cache |= {"BACKEND": "accounts.cache.RedisOrMemoryCache", "LOCATION": REDIS_URL}
else:
    _layer = {
        "BACKEND": "channels.layers.InMemoryChannelLayer",
        "CONFIG": {"capacity": 10_000, "group_expiry": 10 * 365 * 24 * 3600},
    }
    _cache |= {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
CHANNEL_LAYERS = {"default": _layer}
# Every form leaves its answer for a minute. In memory, those must not push the counts out either.
_forms = _cache if REDIS_URL else _cache | {"LOCATION": "forms", "OPTIONS": {"MAX_ENTRIES": 10_000}}
_fragments = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": "fragments"}
CACHES = {"default": _cache, "forms": _forms, "template_fragments": _fragments}
