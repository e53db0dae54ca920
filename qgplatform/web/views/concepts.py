"""A course's concepts in its outline, and the instructor's changes to them."""

from collections import defaultdict

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from qgplatform.web.access import UserRequest, course_page
from qgplatform.web.fields import text, texts
from qgplatform.web.responses import render_in
from qgplatform.web.wording import counted
from questions.bank.api.information import changing_concepts
from questions.core.concepts import NAME_LENGTH
from questions.core.course import Concept
from questions.courses.api import concepts, content
from questions.courses.api.access import Right
from questions.courses.models import Course


@course_page(Right.REVIEW)
def concepts_page(request: UserRequest, course: Course) -> HttpResponse:
    found, headings = concepts.current(course), content.headings(course)
    by_home: defaultdict[str, list[Concept]] = defaultdict(list)
    for concept in found:
        by_home[concept.home if concept.home in headings else ""].append(concept)
    outline = [
        (heading.title, heading.depth, by_home.get(key, []))
        for key, heading in headings.items()
        if any(each.key in by_home for each in heading.family())
    ]
    return render_in(
        course,
        request,
        "web/content/concepts.html",
        total=len(found),
        groups=[("Across the course", 0, by_home[""]), *outline] if "" in by_home else outline,
        merged=[(alias, concept.text) for concept in found for alias in concept.aliases],
        removed=concepts.removed(course),
        name_length=NAME_LENGTH,
    )


@course_page(Right.MANAGE)
@require_POST
def change(request: UserRequest, course: Course) -> HttpResponse:
    chosen = texts(request.POST, "concept")
    with changing_concepts(course):
        if "remove" in request.POST:
            concepts.remove(course, chosen)
            done = f"Removed {counted(len(chosen), 'concept')}."
        elif "merge" in request.POST:
            concepts.merge(course, chosen, into=text(request.POST, "into"))
            done = "The concepts are merged."
        else:
            concepts.add(course, text(request.POST, "name"))
            done = "The concept is added."
    messages.success(request, f"{done} The information scores are up to date.")
    return redirect("web:concepts", course.pk)
