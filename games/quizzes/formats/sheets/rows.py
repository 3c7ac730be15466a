"""One row of a sheet as a question."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from django.utils.translation import gettext as _

from games.questions import Item
from games.questions.kinds.base import MIN_CHOICES

from ..reading import BadQuestion, Draft, excerpt, kind_of
from . import keys, values
from .cells import DateText, LostText
from .headers import Layout, Role
from .tables import Row

QUIZIZZ_SECONDS = 30
# A column of positions with a blank in it is often saved as decimals.
ONE_MARK = re.compile(r".|[0-9][.,]0")

# The kind, the choices, and the indexes of those that are right.
Answers: TypeAlias = tuple[str, list[str], list[int]]


@dataclass
class RowReader:
    row: Row
    layout: Layout
    draft: Draft

    def read(self) -> None:
        self.inspect_cells()
        if not self.cell("text"):
            raise BadQuestion(_("The question has no text."))
        kind, choices, correct = self.answers()
        if link := self.cell("picture"):
            self.draft.note(_("The picture “%s” was not fetched.") % excerpt(link))
        seconds = values.seconds(self.cell("seconds"), self.draft)
        if self.layout.product == "Quizizz" and not self.cell("seconds"):
            seconds = QUIZIZZ_SECONDS
        tolerance = self.cell("tolerance")
        item = Item(
            text=str(self.cell("text")),
            kind=kind,
            choices=tuple(map(str, choices)),
            correct=tuple(correct),
            seconds=seconds,
            weight=values.weight(self.cell("points"), self.draft),
            tolerance=float(self.number(tolerance)) if tolerance else None,
            explanation=str(self.cell("explanation")),
            alt=str(self.cell("alt")),
        )
        category, difficulty = self.cell("category"), self.cell("difficulty")
        self.draft.keep(item, values.category(category), values.difficulty(difficulty))

    def cell(self, role: Role) -> str:
        return self.row.cell(self.layout.roles.get(role))

    def number(self, text: str) -> str:
        if values.POINT_GROUP.fullmatch(text) and self.layout.product != "Triviasite":
            if self.layout.has_decimal_commas:
                message = _("“%s” is ambiguous beside decimal commas: write it without the point.")
                raise BadQuestion(message % text)
            self.draft.note(_("The point in “%s” was read as a decimal point.") % text)
        return values.number(text)

    def inspect_cells(self) -> None:
        if self.row.flaw:
            raise BadQuestion(self.row.flaw)
        for column in sorted(self.layout.columns - {self.layout.roles.get("number")}):
            cell = self.row.cell(column)
            if isinstance(cell, LostText):
                message = _("A cell holds “%s”, an error or a formula without its result.")
                raise BadQuestion(message % excerpt(cell))
            if isinstance(cell, DateText) and column != self.layout.roles.get("seconds"):
                message = _("“%s” is stored as a date or a time. Check that it was typed as one.")
                self.draft.note(message % cell)

    def answers(self) -> Answers:
        kind = values.kind(self.cell("kind"))
        key = self.cell("key")
        places = sorted(self.layout.choices.items())
        choices = {place: text for place, column in places if (text := self.row.cell(column))}
        wrong = [text for column in self.layout.wrong if (text := self.row.cell(column))]
        if wrong:
            return self.right_then_wrong(kind, key, [*wrong, *choices.values()])
        if kind == "poll":
            if key:
                self.draft.note(_("A poll has no right answer, so its key was left out."))
            return kind, list(choices.values()), []
        if not choices:
            return self.key_alone(kind, key)
        if kind in ("typed", "number", "order"):
            return self.all_right(kind, key, choices)
        return self.keyed(kind, key, choices)

    def right_then_wrong(self, kind: str | None, key: str, wrong: list[str]) -> Answers:
        if not key:
            raise BadQuestion(_("No answer is marked as right."))
        if kind in ("typed", "number", "order"):
            raise BadQuestion(_("This kind of question has no wrong answers to list."))
        choices = [key, *wrong]
        # Open Trivia DB's columns, where "multiple" stands for multiple choice.
        return kind_of(choices, [0]) if kind in (None, "multiple") else kind, choices, [0]

    def key_alone(self, kind: str | None, key: str) -> Answers:
        if not key:
            raise BadQuestion(_("The question has no answers."))
        truth = values.TRUTHS.get(key.casefold())
        if truth is not None and (kind == "boolean" or (not kind and len(key) > len("yes"))):
            return "boolean", ["True", "False"], [0 if truth else 1]
        if kind == "number":
            return kind, [self.number(key)], [0]
        if kind == "typed" or (not kind and not self.names_a_choice(key)):
            return "typed", [key], [0]
        raise BadQuestion(_("The question has a key, “%s”, but no choices.") % excerpt(key))

    def names_a_choice(self, key: str) -> bool:
        """A lone 2 or B is no typed answer where choices are missing, or under unknown headers."""
        is_mark = bool(ONE_MARK.fullmatch(key))
        if self.layout.choices:
            return bool(self.layout.key_is) or is_mark
        known = self.layout.columns
        unread = sum(bool(cell) for at, cell in enumerate(self.row.cells) if at not in known)
        return is_mark and unread >= MIN_CHOICES

    def all_right(self, kind: str, key: str, choices: dict[int, str]) -> Answers:
        listed = list(choices.values())
        if kind == "order" and key:
            raise BadQuestion(_("List the choices in their right order, and leave the key blank."))
        if key and key not in listed:
            self.draft.note(
                _("The answers are those in the choices. The key “%s” was left out.") % excerpt(key)
            )
        if kind == "number":
            listed = [self.number(text) for text in listed]
        return kind, listed, list(range(len(listed)))

    def keyed(self, kind: str | None, key: str, choices: dict[int, str]) -> Answers:
        places = keys.places_of(key, choices, self.layout, self.draft)
        listed = list(choices.values())
        correct = [index for index, place in enumerate(choices) if place in places]
        if len(correct) > 1 and not kind and not self.layout.product:
            self.draft.note(_("Several choices are right. Any one of them will score."))
        return kind or kind_of(listed, correct), listed, correct
