from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.questions.text import tidy

from .models import Question, Quiz
from .signals import question_changed
from .text import MAX_CHOICE_LENGTH, fingerprint_of

WRONG_FIELDS = ("wrong_1", "wrong_2", "wrong_3")


class TidyField(forms.CharField):
    widget = forms.TextInput(attrs={"class": "vLargeTextField"})

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class QuestionForm(forms.ModelForm):  # type: ignore[type-arg]
    """Offers a box for each wrong answer, in place of the JSON list that holds them."""

    wrong_1 = TidyField(label=_("First wrong answer"), max_length=MAX_CHOICE_LENGTH)
    wrong_2 = TidyField(label=_("Second wrong answer"), max_length=MAX_CHOICE_LENGTH)
    wrong_3 = TidyField(label=_("Third wrong answer"), max_length=MAX_CHOICE_LENGTH)

    class Meta:
        model = Question
        fields = ["text", "right", "category", "difficulty", "retired"]
        field_classes = {"text": TidyField, "right": TidyField}
        widgets = {"text": forms.Textarea(attrs={"class": "vLargeTextField", "rows": 3})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {
            **self.initial,
            **dict(zip(WRONG_FIELDS, self.instance.wrong or (), strict=False)),
        }

    def clean(self) -> None:
        super().clean()
        self._refuse_repeated_choices()
        if not self.errors:
            self._refuse_known_question()
            self.instance.wrong = [self.cleaned_data[name] for name in WRONG_FIELDS]

    def _refuse_repeated_choices(self) -> None:
        seen = set()
        for name in ("right", *WRONG_FIELDS):
            choice = self.cleaned_data.get(name)
            if choice and choice in seen:
                self.add_error(name, _("Each answer must differ from the others."))
            seen.add(choice)

    def _refuse_known_question(self) -> None:
        fingerprint = fingerprint_of(self.cleaned_data["text"], self.cleaned_data["right"])
        if self.instance.pk is None and Question.objects.filter(fingerprint=fingerprint).exists():
            self.add_error("text", _("The bank has this question, perhaps edited or retired."))


@admin.register(Question)
class QuestionAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = QuestionForm
    fields = ["text", "right", *WRONG_FIELDS, "category", "difficulty", "retired", "source"]
    readonly_fields = ["source"]
    list_display = ["text", "right", "category", "difficulty", "source", "retired"]
    list_filter = ["retired", "source", "difficulty", "category"]
    search_fields = ["text", "right", "wrong"]
    actions = ["retire", "restore"]

    def has_delete_permission(self, request: HttpRequest, obj: Question | None = None) -> bool:
        # The next load or fetch would bring a deleted question back. A retired one stays out.
        return False

    def save_model(self, request: HttpRequest, obj: Question, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and form.has_changed():
            _announce(obj)

    @admin.action(description=_("Retire selected questions"), permissions=["change"])
    def retire(self, request: HttpRequest, queryset: QuerySet[Question]) -> None:
        count = self._set_retired(request, queryset, retired=True)
        message = ngettext("Retired %d question.", "Retired %d questions.", count)
        self.message_user(request, message % count)

    @admin.action(description=_("Restore selected questions"), permissions=["change"])
    def restore(self, request: HttpRequest, queryset: QuerySet[Question]) -> None:
        count = self._set_retired(request, queryset, retired=False)
        message = ngettext("Restored %d question.", "Restored %d questions.", count)
        self.message_user(request, message % count)

    @transaction.atomic
    def _set_retired(
        self, request: HttpRequest, queryset: QuerySet[Question], *, retired: bool
    ) -> int:
        questions = list(queryset.exclude(retired=retired))
        for question in questions:
            question.retired = retired
            question.save(update_fields=["retired"])
            self.log_change(request, question, "Retired." if retired else "Restored.")
            _announce(question)
        return len(questions)


@admin.register(Quiz)
class QuizAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Staff can find a quiz and delete it. Its questions are its owner's business."""

    fields = ["title", "owner", "changed_at"]
    list_display = ["title", "owner", "changed_at"]
    search_fields = ["title", "owner__username"]
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Quiz | None = None) -> bool:
        return False


def _announce(question: Question) -> None:
    transaction.on_commit(lambda: question_changed.send_robust(Question, question=question))
