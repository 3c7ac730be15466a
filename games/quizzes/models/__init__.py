from .bank import Difficulty, Order, Question, Shelf, Sighting, Source, Supplier
from .own import ClipFile, DealtQuestion, Picture, Quiz, QuizQuestion, Upload

__all__ = [
    "ClipFile",
    "DealtQuestion",
    "Difficulty",
    "Order",
    "Picture",
    "Question",
    "Quiz",
    "QuizQuestion",
    "Shelf",
    "Sighting",
    "Source",
    "Supplier",
    "Upload",
]
