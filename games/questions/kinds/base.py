"""What a kind of question is, and what the kinds that list their choices share."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ..text import gettext_noop, invalid

if TYPE_CHECKING:
    from ..items import Item

# An answer as it is sent and stored: a choice, several choices, a text or a number.
Given: TypeAlias = int | tuple[int, ...] | str | float
Indexes: TypeAlias = tuple[int, ...]
# The share of the points, where True is all and False none. None is neither right nor wrong.
Mark: TypeAlias = float | None
G = TypeVar("G")

MIN_CHOICES, MAX_CHOICES = 2, 6
COMMONEST_IN_A_REPORT = 8
NO_KEY = gettext_noop("No answer is marked as right.")
# Such as "None of the above", "Both A and B" and "1 y 2".
REFERS_TO_OTHERS = re.compile(
    r"(?i:\b(above|below|previous|anteriores|ci-dessus|précédentes|oben|obigen|precedenti)\b"
    r"|^(both|neither|ambas|ambos|les deux|beide)\b|^(all|none) (of )?(these|them)\b"
    r"|\b(option|answer|choice)s? \(?[a-f1-6]\b"
    r"|(?<![\w'’])[a-f1-6]\)?(,? (and|n?or|y|o|ni|et|ou|und|oder|e) | ?[&+] ?|, )\(?[a-f1-6]\b)"
    r"|^(Only [A-F]|[A-F] only)\b"
)


class Bar(Struct, frozen=True):
    """A choice or an answer in a report, and how many gave it."""

    text: str
    count: int
    right: bool


class Kind(Struct, Generic[G], frozen=True, tag_field="kind"):
    """A question's payload: all of it that depends on its kind. `G` is the type of its answers.

    A subclass has a `tag`, which is the kind's name, and fields of its own. They are stored.
    """

    label: ClassVar[str]
    # The field of the `answer` command that it takes. With none, it is only shown.
    field: ClassVar[str]
    # Its fields in the editor are in `templates/questions/NAME.html`, which kinds may share.
    editor: ClassVar[str]
    # False if no answer is right or wrong, so that it gives no points.
    has_key: ClassVar[bool] = True
    # Whether an answer is marked as it arrives. If not, that waits until the question closes.
    marked_at_once: ClassVar[bool] = False
    # Whether `choices` are the key itself, and so secret until the reveal.
    secret_choices: ClassVar[bool] = False
    # Whether answers are people's own words, which go when their accounts are deleted.
    erasable: ClassVar[bool] = False
    # Whether a person may overrule its marking, through `ruled`.
    open_to_appeal: ClassVar[bool] = False
    # Whether its reveal shows players' own words unasked, but for those filtered or struck.
    shows_every_answer: ClassVar[bool] = False
    rewards_speed: ClassVar[bool] = True
    # For a question that has no time of its own, however little the room gives.
    least_seconds: ClassVar[int] = 0
    most_seconds: ClassVar[int] = 600
    # Whether the key is the order of the choices, so that they are numbered instead of ticked.
    ordered: ClassVar[bool] = False
    # What a report says above its bars.
    bars_heading: ClassVar[str] = ""
    # Django's templates would otherwise call the class to look at these.
    do_not_call_in_templates: ClassVar[bool] = True

    @classmethod
    def name(cls) -> str:
        return str(cls.__struct_config__.tag)

    # Frames and files spell every kind with these.

    @property
    def choices(self) -> tuple[str, ...]:
        raise NotImplementedError

    @property
    def correct(self) -> Indexes:
        return tuple(range(len(self.choices))) if self.has_key else ()

    @property
    def tolerance(self) -> float | None:
        return None

    @property
    def pictures(self) -> tuple[str, ...]:
        """For each choice, the id of a picture that it describes, or nothing. Or none at all."""
        return ()

    def details(self) -> dict[str, tuple[str, ...]]:
        """Any further texts that its pad shows."""
        return {}

    @classmethod
    def from_file(cls, item: "Item") -> Self:
        raise NotImplementedError

    def to_file(self) -> dict[str, Any]:
        """The fields of an `Item` that it fills."""
        return {"choices": self.choices, "correct": self.correct, "tolerance": self.tolerance}

    # Writing it.

    @classmethod
    def from_form(cls, data: Mapping[str, str]) -> Self:
        raise NotImplementedError

    def to_form(self) -> dict[str, str]:
        raise NotImplementedError

    def check(self) -> None:
        """Raise a Refusal that tells its author the first thing that is wrong with it."""

    # Playing it.

    def dealt(self, random: Random, shuffle: bool) -> Self:
        """As players are to see it."""
        return self

    def removable(self) -> list[int]:
        """The choices that a hint may take away."""
        return []

    def read(self, given: G) -> G:
        """The answer as it is kept. Raises Refusal."""
        raise NotImplementedError

    def judge(self, rivals: Collection[G]) -> Callable[[G], Mark]:
        """What marks an answer among these."""
        raise NotImplementedError

    def is_close(self, given: G) -> bool:
        """Whether it is wrong only for now, until a person has looked at it."""
        return False

    def ruling(self, given: G) -> Mark:
        """What a person has given it, if one has."""
        return None

    def ruled(self, given: G, share: float, *, may_show: bool) -> Self:
        raise NotImplementedError

    # Showing how it went. `answers` says how many gave each answer.

    def fold(self, given: G) -> object:
        """Answers that fold alike count as the same."""
        return given

    def tally(self, answers: Counter[G]) -> list[tuple[G, int]]:
        """Each different answer in its commonest spelling, with its count; the commonest first."""
        spellings: dict[object, G] = {}
        counts = Counter[G]()
        for given, count in answers.most_common():
            counts[spellings.setdefault(self.fold(given), given)] += count
        return counts.most_common()

    def spread(self, answers: Counter[G]) -> list[int]:
        """A count for each of `choices`."""
        raise NotImplementedError

    def commonest(self, answers: Counter[G], shown: Collection[str]) -> list[tuple[G, int]]:
        """Where answers are not picked from a list: those fit for every screen, with counts."""
        return []

    def bars(self, answers: Counter[G], right: Collection[G]) -> list[Bar]:
        """For a report. `right` has the answers that were marked as right."""
        commonest = self.tally(answers)[:COMMONEST_IN_A_REPORT]
        return [Bar(self.in_words(given), count, given in right) for given, count in commonest]

    def in_words(self, given: G) -> str:
        return str(given)

    def in_a_cell(self, given: G) -> Any:
        """For a spreadsheet."""
        return self.in_words(given)

    def key_in_words(self) -> str:
        return " / ".join(self.choices[choice] for choice in self.correct)


class Keyless(Kind[G], frozen=True):
    """A kind that has nothing to fill in but the question itself."""

    editor = "keyless"
    has_key = False
    # What the editor says of it.
    advice: ClassVar[str]

    @property
    def choices(self) -> tuple[str, ...]:
        return ()

    @classmethod
    def from_file(cls, item: "Item") -> Self:
        if item.choices:
            raise invalid(gettext_noop("This kind of question has no answers to list."))
        return cls()

    @classmethod
    def from_form(cls, data: Mapping[str, str]) -> Self:
        return cls()

    def to_form(self) -> dict[str, str]:
        return {}

    def spread(self, answers: Counter[G]) -> list[int]:
        return []


class Listed(Kind[G], frozen=True):
    """A kind whose choices are on the screen."""

    choices: tuple[str, ...] = ()
    # Indexes of `choices`.
    correct: Indexes = ()
    pictures: tuple[str, ...] = ()

    editor = "listed"
    # What the editor says above the choices.
    advice: ClassVar[str]
    # If it has any, the editor offers just these choices, and lets one be ticked.
    usual_choices: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def from_file(cls, item: "Item") -> Self:
        return cls(item.choices, item.correct, item.pictures if any(item.pictures) else ())

    def to_file(self) -> dict[str, Any]:
        return super().to_file() | {"pictures": self.pictures}

    @classmethod
    def from_form(cls, data: Mapping[str, str]) -> Self:
        numbers = range(1, (len(cls.usual_choices) or MAX_CHOICES) + 1)
        ticks = cls.has_key and not cls.ordered
        names = ("choice", "right" if ticks else "", "" if cls.usual_choices else "picture")
        rows = [[data.get(f"{name}_{n}", "") for name in names] for n in numbers]
        # A blank that is ticked stays, to be complained of.
        texts, ticked, pictures = (
            zip(*filter(any, rows), strict=True) if any(map(any, rows)) else [()] * 3
        )
        correct = (index for index, tick in enumerate(ticked) if tick or cls.ordered)
        return cls(texts, tuple(correct), pictures if any(pictures) else ())

    def to_form(self) -> dict[str, str]:
        form = {f"right_{index + 1}": "on" for index in self.correct if not self.ordered}
        form |= {f"picture_{n}": id for n, id in enumerate(self.pictures, 1)}
        return form | {f"choice_{n}": text for n, text in enumerate(self.choices, 1)}

    def check(self) -> None:
        if not MIN_CHOICES <= len(self.choices) <= MAX_CHOICES:
            raise invalid(
                gettext_noop("The question needs %(min)d to %(max)d choices, and has %(count)d."),
                min=MIN_CHOICES,
                max=MAX_CHOICES,
                count=len(self.choices),
            )
        check_answers(self.choices)
        if len(self.pictures) not in (0, len(self.choices)):
            raise invalid(gettext_noop("List a picture, or a blank, for each choice."))
        if self.correct != tuple(index for index in self.indexes if index in self.correct):
            raise invalid(
                gettext_noop(
                    "The right answers must be among the choices, once each and in their order."
                )
            )
        if self.has_key and not self.correct:
            raise invalid(NO_KEY)

    @property
    def indexes(self) -> range:
        return range(len(self.choices))

    def dealt(self, random: Random, shuffle: bool) -> Self:
        if not shuffle or any(map(REFERS_TO_OTHERS.search, self.choices)):
            return self
        shuffled = self._shuffled(random)
        return replace(shuffled, correct=tuple(sorted(shuffled.correct)))

    def bars(self, answers: Counter[G], right: Collection[G]) -> list[Bar]:
        spread, order = self.spread(answers), self.correct if self.ordered else self.indexes
        return [Bar(self.choices[index], spread[index], index in self.correct) for index in order]

    def _shuffled(self, random: Random) -> Self:
        places = random.sample(self.indexes, len(self.indexes))
        choices = tuple(self.choices[old] for old in places)
        pictures = tuple(self.pictures[old] for old in places if self.pictures)
        correct = tuple(map(places.index, self.correct))
        return replace(self, choices=choices, correct=correct, pictures=pictures)

    def _check_exist(self, *choices: int) -> None:
        if any(choice not in self.indexes for choice in choices):
            sentence = gettext_noop("The choice must be a number from 0 to %(last)d.")
            raise invalid(sentence, last=self.indexes[-1])


def check_answers(answers: Sequence[str]) -> None:
    stripped = [answer.strip() for answer in answers]
    if not all(stripped):
        raise invalid(gettext_noop("An answer is blank."))
    # Case counts: "Polish" and "polish" are fair choices for one question.
    for index, answer in enumerate(stripped):
        if answer in stripped[:index]:
            raise invalid(gettext_noop("The answer “%(answer)s” is there twice."), answer=answer)


def check_all_right(choices: Sequence[str], correct: Indexes) -> None:
    if correct != tuple(range(len(choices))):
        every = gettext_noop("In this kind of question, every answer listed must count as right.")
        raise invalid(every if correct else NO_KEY)


KINDS: dict[str, type[Kind[Any]]] = {}


def register(*kinds: type[Kind[Any]]) -> None:
    """Each also needs a browser module, `static/js/questions/kinds/NAME.js`."""
    KINDS.update({kind.name(): kind for kind in kinds})
