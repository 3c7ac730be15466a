"""Every setting has a default that works on a laptop; the environment overrides it."""

from .accounts import *
from .base import *
from .environment import DATA_DIR as DATA_DIR
from .environment import PUBLIC_URL as PUBLIC_URL
from .limits import *
from .storage import *
