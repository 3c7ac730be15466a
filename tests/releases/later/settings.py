from triviasite.settings import *  # noqa: F403
from triviasite.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.releases.later"]
