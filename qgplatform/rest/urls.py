from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularAPIView

from qgplatform.rest import account, bank, canvas, concepts, courses, jobs, people, practice, quizzes, studies

app_name = "rest"

in_a_course: list[URLPattern | URLResolver] = [
    path("", courses.OneCourse.as_view()),
    path("coverage/", courses.CourseCoverage.as_view()),
    path("sections/", courses.Sections.as_view()),
    path("sections/switch/", courses.Switch.as_view()),
    path("objectives/", courses.Objectives.as_view()),
    path("objectives/proposals/", jobs.ObjectiveProposals.as_view()),
    path("objectives/<uuid:objective_id>/", courses.OneObjective.as_view()),
    path("concepts/", concepts.Concepts.as_view()),
    path("concepts/remove/", concepts.Removal.as_view()),
    path("concepts/merge/", concepts.Merge.as_view()),
    path("imports/", jobs.Imports.as_view()),
    path("imports/latest/", jobs.LatestImport.as_view()),
    path("own-questions/", jobs.OwnQuestions.as_view()),
    path("generations/", jobs.Generations.as_view()),
    path("checks/", jobs.Checks.as_view()),
    path("jobs/", jobs.Jobs.as_view()),
    path("jobs/<uuid:job_id>/", jobs.OneJob.as_view()),
    path("jobs/<uuid:job_id>/cancel/", jobs.Cancel.as_view()),
    path("jobs/<uuid:job_id>/retry/", jobs.Retry.as_view()),
    path("questions/", bank.Questions.as_view()),
    path("questions/<uuid:question_id>/", bank.OneQuestion.as_view()),
    path("questions/<uuid:question_id>/versions/", bank.Versions.as_view()),
    path("questions/<uuid:question_id>/more/", jobs.MoreLike.as_view()),
    path("questions/<uuid:question_id>/another-option/", jobs.AnotherOption.as_view()),
    path("flaws/", bank.Flaws.as_view()),
    path("reviews/", bank.Reviews.as_view()),
    path("reviews/undo/", bank.Undo.as_view()),
    path("quizzes/", quizzes.Quizzes.as_view()),
    path("quizzes/by-module/", quizzes.ModuleQuizzes.as_view()),
    path("quizzes/<uuid:quiz_id>/", quizzes.OneQuiz.as_view()),
    path("quizzes/<uuid:quiz_id>/items/", quizzes.Items.as_view()),
    path("quizzes/<uuid:quiz_id>/items/<uuid:question_id>/", quizzes.OneItem.as_view()),
    path("quizzes/<uuid:quiz_id>/exports/", quizzes.QuizExports.as_view()),
    path("exports/", quizzes.CourseExports.as_view()),
    path("canvas/", include(canvas.urlpatterns)),
    path("practice/", include(practice.urlpatterns)),
    path("studies/", include(studies.urlpatterns)),
    path("members/", people.Members.as_view()),
    path("members/<int:member_id>/", people.OneMember.as_view()),
    path("members/<int:member_id>/sign-in-link/", people.RecoveryLink.as_view()),
    path("invitations/", people.Invitations.as_view()),
    path("invitations/<int:invitation_id>/", people.OneInvitation.as_view()),
    path("classes/", people.Classes.as_view()),
]

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("me/", account.Me.as_view()),
    path("tokens/", account.Tokens.as_view()),
    path("tokens/<int:token_id>/", account.OneToken.as_view()),
    path("invitations/accept/", people.AcceptInvitation.as_view()),
    path("courses/", courses.Courses.as_view()),
    path("courses/<uuid:course_id>/", include(in_a_course)),
]
