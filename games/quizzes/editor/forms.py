from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.formats import get_format
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games import questions
from games.contract import Refusal
from games.questions import KINDS, Kind
from games.questions.items import SHARED
from games.questions.question import (
    MAX_POINTS,
    MAX_QUESTION_LENGTH,
    MAX_ROUND_LENGTH,
    MAX_SECONDS,
    MIN_SECONDS,
)
from games.questions.rendering import has_markup, render, unreadable_formulas
from games.questions.text import UNPRINTABLE
from games.rooms.refusals import explain

from ..categories import CATEGORIES
from ..formats import Options, Unreadable
from ..models import ClipFile, Difficulty, Question, Quiz

ANY = ("", _("Any"))
GONE = _("It is no longer stored. Choose it again.")
# The fields that a question and its form spell alike.
AS_THEY_ARE = [name for name in SHARED if name not in ("clip", "rich", "points", "reveal")]
WEIGHTS = {1: _("Normal"), 2: _("Double"), 0: _("None")}


class QuizForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Quiz
        fields = ["title", "shuffle"]
        widgets = {"title": forms.TextInput({"dir": "auto", "autocomplete": "off"})}


class Prose(forms.CharField):
    """Optional here: what a question needs is for `Question.check` to say."""

    def __init__(self, label: Any, rows: int = 1, **options: Any) -> None:
        widget = forms.Textarea({"rows": rows, "dir": "auto", "data-prose": rows > 1})
        super().__init__(label=label, required=False, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class QuestionForm(forms.Form):
    """The fields that every kind has. Each kind reads its own from the data. Makes `question`."""

    kind = forms.ChoiceField(
        label=_("Kind"), choices=lambda: [(name, _(kind.label)) for name, kind in KINDS.items()]
    )
    text = Prose(_("Question"), rows=2)
    picture = forms.CharField(label=_("Picture"), required=False, widget=forms.HiddenInput)
    alt = Prose(_("Picture description"), help_text=_("For players who cannot see it."))
    explanation = Prose(_("Explanation"), rows=2, help_text=_("Shown with the answer."))
    round = forms.CharField(
        label=_("Round"),
        required=False,
        help_text=_("Its title. Number questions in “Tie-break” are asked only to settle a tie."),
    )
    notes = Prose(_("Notes"), help_text=_("Only the host sees them."))
    seconds = forms.IntegerField(
        label=_("Seconds"), required=False, help_text=_("Blank takes the room’s time.")
    )
    weight = forms.TypedChoiceField(label=_("Points"), choices=WEIGHTS, coerce=int, initial=1)
    clip = forms.CharField(label=_("Clip"), required=False, widget=forms.HiddenInput)
    start = forms.FloatField(label=_("Starts at second"), required=False, min_value=0)
    end = forms.FloatField(label=_("Ends at second"), required=False, min_value=0)
    transcript = Prose(
        _("Transcript or description"), help_text=_("For players who cannot hear it.")
    )
    plain = forms.BooleanField(
        label=_("Plain text: $ and ` are not formulas or code"), required=False
    )

    def __init__(self, data: Any, owner: User, question: questions.Question | None = None) -> None:
        super().__init__(data)
        self.owner = owner
        if question:
            self.initial = {name: getattr(question, name) for name in ("kind", *AS_THEY_ARE)}
            self.initial |= question.payload.to_form()
            # Unless it would read differently, a plain question gains formulas when it is edited.
            self.initial["plain"] = not question.rich and any(map(has_markup, question.texts()))
        if clip := question and question.clip:
            self.initial.update(clip=clip.id, start=clip.start, end=clip.end, transcript=clip.text)

    def go_on_from(self, last: questions.Question) -> None:
        """A new question is usually like the one before it."""
        self.initial = {"round": last.round}
        if last.payload.field:
            self.initial |= {"kind": last.kind, "seconds": last.seconds}

    def formatted(self) -> dict[str, list[str]]:
        """Whatever has formulas or code so far, even while the question is incomplete."""
        values = self.data or self.initial
        texts = (
            []
            if values.get("plain")
            else [values[name] for name in values if name not in ("alt", "notes")]
        )
        marked = [
            text[:MAX_QUESTION_LENGTH]
            for text in texts[:60]
            if isinstance(text, str) and has_markup(text[:MAX_QUESTION_LENGTH])
        ]
        unreadable = [formula for text in marked for formula in unreadable_formulas(text)]
        return {
            "previews": [render(text.replace("\r\n", "\n")) for text in marked],
            "unreadable": unreadable,
        }

    def scored_kinds(self) -> list[str]:
        return [name for name, kind in KINDS.items() if kind.has_key or kind.open_to_appeal]

    def editors(self) -> dict[str, list[type[Kind[Any]]]]:
        """The page has every kind's template, so that trying another kind loses nothing."""
        templates = defaultdict(list)
        for kind in KINDS.values():
            templates[f"questions/{kind.editor}.html"].append(kind)
        return dict(templates)

    def clean_clip(self) -> ClipFile | None:
        clip = self.owner.clips.filter(pk=self.cleaned_data["clip"]).first()
        if self.cleaned_data["clip"] and not clip:
            raise forms.ValidationError(GONE)
        return clip

    def clean(self) -> None:
        if self.errors:
            return
        typed = {name: text.replace("\r\n", "\n").strip() for name, text in self.data.items()}
        typed.setdefault("decimal_mark", get_format("DECIMAL_SEPARATOR"))
        try:
            payload = KINDS[self.cleaned_data["kind"]].from_form(typed)
            shared = {name: self.cleaned_data[name] for name in AS_THEY_ARE}
            shared |= {"picture": shared["picture"] or None, "rich": not self.cleaned_data["plain"]}
            self.question = questions.Question(payload=payload, clip=self._clip(), **shared)
            self.question.check()
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal)) from None
        pictures = set(self.question.pictures)
        if pictures and self.owner.pictures.filter(pk__in=pictures).count() < len(pictures):
            self.add_error("picture", GONE)

    def _clip(self) -> questions.Clip | None:
        if not (stored := self.cleaned_data["clip"]):
            return None
        return questions.Clip(
            id=stored.pk,
            video=stored.content_type.startswith("video/"),
            start=self.cleaned_data["start"] or 0,
            end=self.cleaned_data["end"] or 0,
            text=self.cleaned_data["transcript"],
        )


class RoundForm(forms.Form):
    """What is changed here is changed in every question of the round."""

    REVEALS = {
        "": _("As the room does"),
        "each": _("After each question"),
        "round": _("After the round"),
    }

    was = forms.CharField(required=False, strip=False, widget=forms.HiddenInput)
    round = forms.CharField(label=_("Title"), required=False, max_length=MAX_ROUND_LENGTH)
    seconds = forms.IntegerField(
        label=_("Seconds"), required=False, min_value=MIN_SECONDS, max_value=MAX_SECONDS
    )
    points = forms.IntegerField(
        label=_("A right answer is worth"), required=False, min_value=1, max_value=MAX_POINTS
    )
    reveal = forms.TypedChoiceField(
        label=_("Answers are shown"), choices=REVEALS, required=False, empty_value=None
    )

    def clean_round(self) -> str:
        return UNPRINTABLE.sub("", self.cleaned_data["round"])


RoundFormSet = forms.formset_factory(RoundForm, extra=0)


class OptionsForm(forms.Form):
    """What a sheet's owner is asked about it. It has a menu for each column."""

    ROLES = {
        "": _("Not read"),
        "question": _("Question"),
        "choice": _("A choice"),
        "key": _("Right answer"),
        "wrong": _("A wrong answer"),
        "choices": _("All the choices"),
        "explanation": _("Explanation"),
        "round": _("Round"),
        "kind": _("Kind"),
        "seconds": _("Seconds"),
        "points": _("Points"),
        "tolerance": _("Give or take"),
        "marking": _("Marking"),
        "worth": _("A right answer is worth"),
        "reveal": _("Answers are shown"),
        "notes": _("Notes"),
        "plain": _("Plain text"),
        "picture": _("Picture"),
        "alt": _("Picture description"),
        "category": _("Category"),
        "difficulty": _("Difficulty"),
    }
    KEYS = {
        "": _("Work it out"),
        "1": _("A number, where 1 is the first choice"),
        "0": _("A number, where 0 is the first choice"),
        "letter": _("The choice’s letter"),
        "text": _("The choice’s own words"),
    }
    MARKS = {"": _("Work it out"), ".": "1,234.5", ",": "1.234,5"}

    header = forms.BooleanField(label=_("The first row holds headers"), required=False)
    keys = forms.ChoiceField(label=_("The right answer is given as"), choices=KEYS, required=False)
    decimal_mark = forms.ChoiceField(label=_("Numbers are written"), choices=MARKS, required=False)

    def __init__(self, data: Any, shown: Options) -> None:
        super().__init__(data, initial=vars(shown))
        for number, role in enumerate(shown.columns, 1):
            self.fields[f"column_{number}"] = forms.ChoiceField(
                label=_("Column %d") % number, choices=self.ROLES, initial=role, required=False
            )

    @classmethod
    def from_flags(cls, given: Mapping[str, Any], header: bool | None = None) -> Options:
        """For the command and the API, which give the columns as "question,choice,choice,key"."""
        roles = (
            [role.strip(" -") for role in given["columns"].split(",")]
            if given.get("columns")
            else []
        )
        named = {f"column_{number}": role for number, role in enumerate(roles[:100], 1)}
        form = cls({**given, **named}, Options(tuple(named.values())))
        if not form.is_valid():
            raise Unreadable(" ".join(str(errors[0]) for errors in form.errors.values()))
        return replace(form.options(), header=header)

    def columns(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("column_")]

    def options(self) -> Options:
        roles = tuple(self.cleaned_data[field.name] for field in self.columns())
        return Options(roles, *(self.cleaned_data[name] for name in self.declared_fields))


class BankSearchForm(forms.Form):
    words = forms.CharField(
        label=_("Words in the question"), required=False, max_length=100, widget=forms.SearchInput
    )
    category = forms.TypedChoiceField(
        label=_("Category"), required=False, coerce=int, choices=[ANY, *CATEGORIES.items()]
    )
    difficulty = forms.ChoiceField(
        label=_("Difficulty"), required=False, choices=[ANY, *Difficulty.choices]
    )


class BankRoundForm(BankSearchForm):
    count = forms.IntegerField(label=_("Questions"), min_value=1, max_value=50, initial=10)


class QuestionsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError:  # SQLite's answer to an id of more than 64 bits.
            raise forms.ValidationError(self.error_messages["invalid_choice"]) from None


class BankChoiceForm(forms.Form):
    questions = QuestionsField(
        Question.objects.filter(retired=False).order_by("pk"),
        label=_("Questions"),
        error_messages={
            "required": _("Tick at least one."),
            "invalid_choice": _("One of them has left the bank. Reload the page."),
        },
    )
