"""The questions that a launch may put to an instructor."""

from typing import Any

from django import forms

from lti.models import Grading
from questions.bank.models import Quiz
from questions.courses.models import Course


class LinkForm(forms.Form):
    quiz = forms.ModelChoiceField(
        Quiz.objects.none(),
        label="What should the link open?",
        required=False,
        blank=True,
        empty_label="Practice across the whole course",
        widget=forms.RadioSelect,
    )
    grading = forms.ChoiceField(choices=Grading.choices, initial=Grading.NONE, label="Gradebook")
    points = forms.IntegerField(min_value=1, max_value=10_000, initial=10, label="Points, if graded")

    def __init__(self, data: Any, course: Course, *, may_grade: bool) -> None:
        super().__init__(data, label_suffix="")
        self.fields["quiz"].queryset = course.quizzes.all()  # type: ignore[attr-defined]
        self.fields["grading"].disabled = self.fields["points"].disabled = not may_grade

    def clean(self) -> None:
        if self.cleaned_data.get("grading", Grading.NONE) != Grading.NONE and not self.cleaned_data.get(
            "quiz"
        ):
            self.add_error("grading", "Only a quiz can be graded. Choose one, or choose “Not graded”.")
