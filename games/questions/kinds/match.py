import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from random import Random
from typing import TYPE_CHECKING, Any, Self

from msgspec.structs import replace

from ..text import gettext_noop, invalid
from .base import Bar, Indexes, Kind, Mark, check_answers

if TYPE_CHECKING:
    from ..items import Item

MIN_PAIRS, MAX_PAIRS = 2, 8
# A file spells a pair as one choice, as GIFT does. With nothing before it, it is a decoy.
ARROW = re.compile(r"(?:^|\s)(?:->|→)\s")


class Match(Kind[Indexes], frozen=True, tag="match"):
    """Each pair that is right earns its share of the points."""

    prompts: tuple[str, ...]
    # Several prompts may share one, and one may belong to none.
    choices: tuple[str, ...] = ()
    # For each prompt, its choice.
    correct: Indexes = ()

    label = gettext_noop("Match the pairs")
    bars_heading = gettext_noop("The pairs, and how many made each:")
    field = "choices"
    editor = "match"
    least_seconds = 45

    @classmethod
    def of_pairs(cls, pairs: Iterable[tuple[str, str]]) -> Self:
        pairs = sorted(pairs, key=lambda pair: not pair[0])
        choices = tuple(dict.fromkeys(choice for _prompt, choice in pairs))
        asked = [(prompt, choices.index(choice)) for prompt, choice in pairs if prompt]
        return cls(tuple(each[0] for each in asked), choices, tuple(each[1] for each in asked))

    @property
    def pairs(self) -> list[tuple[str, str]]:
        decoys = (text for index, text in enumerate(self.choices) if index not in self.correct)
        matched = zip(self.prompts, map(self.choices.__getitem__, self.correct), strict=True)
        return [*matched, *(("", text) for text in decoys)]

    @classmethod
    def from_file(cls, item: "Item") -> Self:
        pairs = [ARROW.split(text, maxsplit=1) for text in item.choices]
        if any(len(pair) < 2 for pair in pairs):
            raise invalid(gettext_noop("Write each pair as “France -> Paris”."))
        return cls.of_pairs((prompt.strip(), choice.strip()) for prompt, choice in pairs)

    def to_file(self) -> dict[str, Any]:
        choices = tuple(f"{prompt} -> {choice}".lstrip() for prompt, choice in self.pairs)
        return {"choices": choices, "correct": tuple(range(len(choices)))}

    @classmethod
    def from_form(cls, data: Mapping[str, str]) -> Self:
        numbers = range(1, MAX_PAIRS + 1)
        rows = ((data.get(f"prompt_{n}", ""), data.get(f"match_{n}", "")) for n in numbers)
        return cls.of_pairs(filter(any, rows))

    def to_form(self) -> dict[str, str]:
        return {
            f"{name}_{number}": text
            for number, pair in enumerate(self.pairs, 1)
            for name, text in zip(("prompt", "match"), pair, strict=True)
        }

    def check(self) -> None:
        if min(len(self.prompts), len(self.choices)) < MIN_PAIRS or len(self.pairs) > MAX_PAIRS:
            sentence = gettext_noop("The question needs %(min)d to %(max)d pairs.")
            raise invalid(sentence, min=MIN_PAIRS, max=MAX_PAIRS)
        check_answers(self.prompts)
        check_answers(self.choices)
        if any(ARROW.search(f"{prompt} ") for prompt in self.prompts):
            raise invalid(gettext_noop("The first of a pair cannot have an arrow in it."))

    def details(self) -> dict[str, tuple[str, ...]]:
        return {"prompts": self.prompts}

    def dealt(self, random: Random, shuffle: bool) -> Self:
        """Always shuffled, and by chance alone, so that their order tells nothing."""
        choices = tuple(random.sample(self.choices, len(self.choices)))
        correct = tuple(choices.index(self.choices[old]) for old in self.correct)
        return replace(self, choices=choices, correct=correct)

    def read(self, given: Indexes) -> Indexes:
        if len(given) != len(self.prompts) or not set(given) <= set(range(len(self.choices))):
            sentence = gettext_noop("Give a choice from 0 to %(last)d for each prompt.")
            raise invalid(sentence, last=len(self.choices) - 1)
        return given

    def judge(self, rivals: Collection[Indexes]) -> Callable[[Indexes], Mark]:
        return lambda given: sum(map(int.__eq__, given, self.correct)) / len(self.correct)

    def spread(self, answers: Counter[Indexes]) -> list[int]:
        """How many matched each prompt rightly."""
        places = enumerate(self.correct)
        return [sum(n for given, n in answers.items() if given[at] == key) for at, key in places]

    def bars(self, answers: Counter[Indexes], right: Collection[Indexes]) -> list[Bar]:
        lines = zip(self._lines(self.correct), self.spread(answers), strict=True)
        return [Bar(text, count, True) for text, count in lines]

    def in_words(self, given: Indexes) -> str:
        return "; ".join(self._lines(given))

    def key_in_words(self) -> str:
        return self.in_words(self.correct)

    def _lines(self, given: Indexes) -> list[str]:
        pairs = zip(self.prompts, given, strict=True)
        return [f"{prompt} → {self.choices[choice]}" for prompt, choice in pairs]
