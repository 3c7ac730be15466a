"""The kinds of question, in the order in which the editor offers them."""

from .base import register
from .boolean import Boolean
from .choice import Choice
from .cloud import Cloud
from .match import Match
from .multiple import Multiple
from .number import Number
from .open import Open
from .order import Order
from .poll import Poll
from .slide import Slide
from .typed import Typed

__all__ = ["Choice", "Number", "Typed"]

register(Choice, Boolean, Multiple, Typed, Number, Order, Match, Poll, Cloud, Open, Slide)
