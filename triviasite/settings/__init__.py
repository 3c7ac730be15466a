"""Every setting has a default that works on a laptop; the environment overrides it."""

from .accounts import *
from .base import *
from .environment import DATA_DIR as DATA_DIR
from .environment import PUBLIC_URL as PUBLIC_URL
from .environment import SITE_NAME as SITE_NAME
from .limits import *
from .policy import *
from .sso import *
from .storage import *
