"""The kinds of question, in the order in which the editor offers them."""

from .base import register
from .boolean import Boolean
from .choice import Choice
from .multiple import Multiple
from .number import Number
from .order import Order
from .poll import Poll
from .typed import Typed

__all__ = ["Boolean", "Choice", "Multiple", "Number", "Order", "Poll", "Typed"]

register(Choice, Boolean, Multiple, Typed, Number, Order, Poll)
