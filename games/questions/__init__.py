"""A question, and a module for each kind of question. Nothing here imports Django.

So a sentence for people is only marked for translation here, and is translated where it is shown.
"""

from . import kinds
from .items import Item
from .kinds.base import KINDS, Given, Kind, Mark, register
from .question import Clip, Difficulty, Question

__all__ = [
    "KINDS",
    "Clip",
    "Difficulty",
    "Given",
    "Item",
    "Kind",
    "Mark",
    "Question",
    "kinds",
    "register",
]
