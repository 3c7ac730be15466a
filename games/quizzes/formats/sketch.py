"""A question as a person set it down, in a row or in a few lines, and the item that it means."""

import re
from dataclasses import dataclass, field, replace
from typing import Self, TypeAlias

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from games.questions import KINDS, Item
from games.questions.numbers import value_of

from . import keys, markup, values
from .reading import BadQuestion, Entry, excerpt
from .vocabulary import ASKS_FOR_SEVERAL, TRUE_AND_FALSE, TRUTH_PAIRS, words

# The kind, the choices, and the indexes of those that are right.
Answers: TypeAlias = tuple[str, list[str], list[int]]

NEAREST = re.compile(r"nearest|closest|estimat", re.IGNORECASE)
TRUTH = re.compile(r"(\w+)(?:[.!]|[.!,:]\s+(.+)|\s+[-–—]\s+(.+)|\s+\((.+)\)\.?)?", re.DOTALL)
# The labels with which `as_text` writes the fields. They are part of the format.
LABELS = {"key": "Answer", "kind": "Type", "seconds": "Time", "points": "Points"}
LABELS |= {"tolerance": "Tolerance", "marking": "Marking", "explanation": "Explanation"}
LABELS |= {"worth": "Worth", "reveal": "Reveal", "notes": "Notes"}


@dataclass
class Habits:
    """What a file as a whole shows of how to read each of its questions."""

    keys: keys.Column
    numbers: values.Numbers
    # Whether a lone letter or digit is a key whose choices are missing, and no typed answer.
    has_choices: bool = False
    # Whether several keys, unless the question says otherwise, mean that any one of them scores.
    any_key_scores: bool = True
    # What a number's blank tolerance means.
    tolerance: float | None = 0
    # Whether dollar signs and backticks mark formulas and code.
    rich: bool = True


@dataclass
class Sketch:
    # By their roles in `vocabulary`.
    fields: dict[str, str] = field(default_factory=dict)
    choices: keys.Choices = field(default_factory=dict)
    wrong: list[str] = field(default_factory=list)

    def __getitem__(self, role: str) -> str:
        return self.fields.get(role, "")

    @classmethod
    def of(cls, item: Item) -> Self:
        is_typed_in = KINDS[item.kind].secret_choices
        key = keys.letters(
            index + 1 for index in item.correct if item.kind not in ("order", "match")
        )
        tolerance = "nearest" if item.tolerance is None else f"{item.tolerance:.15g}"
        # So that 1.500 is read back as what it was.
        mark = get_format("DECIMAL_SEPARATOR") if item.kind == "number" else "."
        tolerance = tolerance.replace(".", mark)
        fields = {
            "question": item.text,
            "key": " / ".join(item.choices).replace(".", mark) if is_typed_in else key,
            "kind": "" if (item.kind, len(item.correct)) == ("choice", 1) else item.kind,
            "seconds": str(item.seconds or ""),
            "points": {0: "none", 1: "", 2: "double"}[item.weight],
            "tolerance": tolerance if item.kind == "number" else "",
            "marking": item.marking,
            "explanation": item.explanation,
            "worth": str(item.points or ""),
            "reveal": item.reveal or "",
            "notes": item.notes,
        }
        return cls(fields, {} if is_typed_in else dict(enumerate(item.choices, 1)))

    def as_text(self) -> str:
        """In the layout that `text.reader` reads, for a person to mend."""
        choices = dict(enumerate([self["key"], *self.wrong], 1)) if self.wrong else self.choices
        lines = [f"Q: {self['question']}"]
        lines += (f"{keys.letters([place])}) {text}" for place, text in choices.items())
        shown = [role for role in LABELS if self[role] or (role == "key" and not self["kind"])]
        return "\n".join(lines + [f"{LABELS[role]}: {self[role]}" for role in shown])

    def without_html(self, entry: Entry) -> Self:
        roles = self.fields.keys() & {"question", "key", "explanation"}
        if not markup.is_formatted(
            [*map(self.fields.__getitem__, roles), *self.choices.values(), *self.wrong]
        ):
            return self

        def plain(html: str) -> str:
            if "<" not in html and "&" not in html:
                return html
            text, media = markup.plain(html.replace("\n", "<br>"))
            if media:
                entry.illustrate(None)
            return text

        return replace(
            self,
            fields=self.fields | {role: plain(self[role]) for role in roles},
            choices={place: plain(text) for place, text in self.choices.items()},
            wrong=[*map(plain, self.wrong)],
        )

    def keep(self, entry: Entry, habits: Habits) -> None:
        entry.round = str(self["round"]) or entry.round
        entry.category = values.category(self["category"])
        entry.difficulty = values.difficulty(self["difficulty"])
        if not self["question"]:
            raise BadQuestion(_("The question has no text."))
        if self["picture"]:
            entry.note(_("The picture “%s” was not fetched.") % excerpt(self["picture"]))
        kind, choices, correct = self._answers(entry, habits)
        if kind == "number":
            choices = [habits.numbers.read(text, entry) for text in choices]
        item = Item(
            text=str(self["question"]),
            kind=kind,
            choices=tuple(map(str, choices)),
            correct=tuple(correct),
            seconds=values.seconds(self["seconds"], entry, KINDS[kind].most_seconds),
            weight=values.weight(self["points"], entry),
            tolerance=self._tolerance(kind, entry, habits),
            marking=self["marking"].casefold() if kind == "typed" else "",
            explanation=str(self["explanation"]),
            alt=str(self["alt"]),
            points=values.worth(self["worth"]),
            reveal=values.reveal(self["reveal"]),
            notes=str(self["notes"]),
            rich=habits.rich and not self["plain"],
        )
        entry.keep(item)

    def _tolerance(self, kind: str, entry: Entry, habits: Habits) -> float | None:
        if NEAREST.match(self["tolerance"] or self["kind"]):
            return None
        if self["tolerance"]:
            return float(value_of(habits.numbers.read(self["tolerance"], entry)))
        return habits.tolerance if kind == "number" else None

    def _answers(self, entry: Entry, habits: Habits) -> Answers:
        kind = values.kind(self["kind"]) or ("number" if self["tolerance"] else None)
        if self.wrong:
            return self._right_then_wrong(kind)
        if kind == "poll":
            if self["key"]:
                entry.note(_("A poll has no right answer, so its key was left out."))
            return kind, list(self.choices.values()), []
        if kind in ("cloud", "open", "slide"):
            # What an open question calls its answer is a model for whoever marks it.
            self.fields["explanation"] = f"{self['key']}\n{self['explanation']}".strip()
            return kind, [], []
        if not self.choices:
            return self._key_alone(kind, habits)
        if kind in ("typed", "number", "order", "match"):
            return self._all_right(kind, entry)
        return self._keyed(kind, entry, habits)

    def _right_then_wrong(self, kind: str | None) -> Answers:
        if not self["key"]:
            raise BadQuestion(_("No answer is marked as right."))
        if kind in ("typed", "number", "order"):
            raise BadQuestion(_("This kind of question has no wrong answers to list."))
        choices = [self["key"], *self.wrong, *self.choices.values()]
        # Open Trivia DB's columns, where "multiple" stands for multiple choice.
        return kind_of(choices, [0]) if kind in (None, "multiple") else kind, choices, [0]

    def _key_alone(self, kind: str | None, habits: Habits) -> Answers:
        if not (key := self["key"]):
            raise BadQuestion(_("The question has no answers."))
        if kind in (None, "boolean") and (truth := self._true_or_false(kind)):
            return truth
        # A column of positions with a blank in it is often saved as decimals.
        is_mark = habits.has_choices and re.fullmatch(r"[A-Fa-f0-6]|[0-6][.,]0", key)
        if kind in ("typed", "number") or not (kind or is_mark):
            return kind or "typed", [key], [0]
        raise BadQuestion(_("The question has a key, “%s”, but no choices.") % excerpt(key))

    def _true_or_false(self, kind: str | None) -> Answers | None:
        if not (found := TRUTH.fullmatch(self["key"])):
            return None
        said, question = found[1].casefold(), words(self["question"])
        asked = [pair for pair in TRUE_AND_FALSE if all(each.lower() in question for each in pair)]
        if kind or asked:
            said = {"yes": "true", "no": "false"}.get(said, said)
        for pair in asked + TRUE_AND_FALSE:
            for index, word in enumerate(map(str.casefold, pair)):
                if said == word or (said == word[0] and (kind or asked)):
                    why = "".join(filter(None, found.groups()[1:]))
                    self.fields["explanation"] = f"{why}\n{self['explanation']}".strip()
                    return "boolean", list(pair), [index]
        return None

    def _all_right(self, kind: str, entry: Entry) -> Answers:
        key, listed = self["key"], list(self.choices.values())
        if kind == "order" and key:
            raise BadQuestion(_("List the choices in their right order, and leave the key blank."))
        if key and key not in listed:
            entry.note(
                _("The answers are those in the choices. The key “%s” was left out.") % excerpt(key)
            )
        return kind, listed, list(range(len(listed)))

    def _keyed(self, kind: str | None, entry: Entry, habits: Habits) -> Answers:
        key, listed = self["key"], list(self.choices.values())
        if kind_of(listed, [0]) == "boolean" and len(key) == 1:
            key = next((text for text in listed if text[0].lower() == key.lower()), key)
        places = habits.keys.places(key, self.choices, entry)
        if len(key) > len("A, B") and (why := keys.afterthought(key, self.choices)):
            self.fields["explanation"] = f"{why}\n{self['explanation']}".strip()
        correct = [index for index, place in enumerate(self.choices) if place in places]
        if len(correct) > 1 and not kind:
            any_scores = habits.any_key_scores or re.search(r"\bor\b|/", key)
            if ASKS_FOR_SEVERAL.search(self["question"]) or not any_scores:
                return "multiple", listed, correct
            entry.note(_("Several choices are right. Any one of them will score."))
        return kind or kind_of(listed, correct), listed, correct


def kind_of(choices: list[str], correct: list[int]) -> str:
    """For formats that have no word for a true-or-false question."""
    is_boolean = len(choices) == 2 and frozenset(map(str.casefold, choices)) in TRUTH_PAIRS
    return "boolean" if is_boolean and len(correct) == 1 else "choice"
