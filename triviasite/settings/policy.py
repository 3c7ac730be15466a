"""Who may do what, and how long results are kept."""

import sys

from .environment import env

GUESTS: bool = env.bool("TRIVIASITE_GUESTS", True)
PASSWORDS: bool = env.bool("TRIVIASITE_PASSWORDS", True)
REGISTRATION = env.choice("TRIVIASITE_REGISTRATION", "open", "invited", "closed")
HOSTING = env.choice("TRIVIASITE_HOSTING", "anyone", "accounts", "approved")
STATISTICS = env.choice("TRIVIASITE_STATISTICS", "public", "members", "private")
# Empty for all of them.
OFFERED_GAMES = env.words("TRIVIASITE_GAMES")

# None for ever.
KEEP_DAYS: int | None = None
if env.str("TRIVIASITE_KEEP_DAYS", "").strip():
    KEEP_DAYS = env.int("TRIVIASITE_KEEP_DAYS", 0)
    # Some would mean "for ever" by 0, and would lose everything.
    if not 1 <= KEEP_DAYS <= 36_500:
        sys.exit("TRIVIASITE_KEEP_DAYS must be from 1 to 36500, or empty to keep results for ever.")
