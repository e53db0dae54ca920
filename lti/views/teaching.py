"""The pages on which an instructor attaches a bank, places a link, and sees what went back to the LMS."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from lti import arrivals, banks, deep_linking, grades, landing
from lti.api import undelivered_grades
from lti.arrivals import Arrival
from lti.forms import LinkForm
from lti.models import Context, Grade, Link
from lti.outbound import origin_of
from lti.sign_ins import launched_users
from lti.views.frames import explains_failures, posting_to
from questions.core.errors import UserError
from questions.courses.api.access import Right, course_for
from questions.courses.models import Course

MOST_PROBLEMS_SHOWN = 100


@explains_failures
def set_up(request: HttpRequest, visit_id: UUID) -> HttpResponse:
    arrival = landing.resume(visit_id, launched_users(request.COOKIES))
    own, problem = list(banks.attachable(arrival.identity.user)), ""
    if request.method == "POST":
        try:
            _attach(arrival, request, own)
        except UserError as error:
            problem = str(error)
    if banks.is_attached(arrival.context):
        arrivals.refresh_role(arrival.identity, arrival.context, arrival.role)
        return redirect(landing.destination(arrival))
    originals = banks.original_course_ids(arrival.context, arrival.link())
    suggested = next((course for pk in originals for course in own if course.pk == pk), None)
    context = {
        "lms_course": arrival.context,
        "is_copy": bool(originals),
        "suggested": suggested,
        "others": [course for course in own if course != suggested],
        "problem": problem,
    }
    return render(request, "lti/set_up.html", context, status=400 if problem else 200)


def _attach(arrival: Arrival, request: HttpRequest, own: list[Course]) -> None:
    user = arrival.identity.user
    choices = {"new": None} | {str(course.pk): course for course in own}
    if "invitation" in request.POST:
        banks.attach_by_invitation(arrival.context, user, request.POST["invitation"])
    elif (choice := request.POST.get("bank", "")) in choices:
        banks.attach(arrival.context, user, choices[choice])
    else:
        raise UserError("Choose one of the banks listed here.")


@explains_failures
def choose(request: HttpRequest, visit_id: UUID) -> HttpResponse:
    arrival = landing.resume(visit_id, launched_users(request.COOKIES))
    settings, course_class = arrival.claims.deep_linking, arrival.context.course_class
    if settings is None or course_class is None:
        raise Http404
    course = course_for(arrival.identity.user, course_class.course_id, Right.MANAGE)
    form = LinkForm(request.POST or None, course, may_grade=settings.accept_lineitem)
    if not form.is_valid():
        return render(request, "lti/choose.html", {"form": form, "course": course})
    deployment, answers = arrival.context.deployment, form.cleaned_data
    link = deployment.links.create(course=course, quiz=answers["quiz"], grading=answers["grading"])
    landing.end_visit(visit_id)
    context = {
        "url": settings.deep_link_return_url,
        "jwt": deep_linking.respond(arrival, settings, link, answers["points"]),
    }
    origins = [origin_of(settings.deep_link_return_url), *deployment.registration.origins]
    return posting_to(origins, render(request, "lti/return.html", context))


@login_required
def connection(request: HttpRequest, course_id: UUID) -> HttpResponse:
    course = course_for(request.user, course_id, Right.MANAGE)
    if request.method == "POST":
        count = grades.send_again(course)
        messages.success(request, f"Sending {count} grade{pluralize(count)} again.")
        return redirect(request.path)
    lms_courses = Context.objects.filter(course_class__course=course).select_related(
        "deployment__registration"
    )
    tallies = {state.value: Count("grades", filter=Q(grades__state=state)) for state in Grade.State}
    problems = (
        undelivered_grades(course).select_related("identity__user", "link__quiz", "context").order_by("pk")
    )
    context = {
        "course": course,
        "lms_courses": lms_courses,
        "links": Link.objects.filter(course=course)
        .select_related("quiz")
        .annotate(**tallies)
        .order_by("quiz"),
        "problems": problems[:MOST_PROBLEMS_SHOWN],
        "problem_count": problems.count(),
    }
    return render(request, "lti/connection.html", context)
