from django.urls import URLPattern, URLResolver, include, path

from qgplatform.web.practice import answering, classes, joining, results, studying, teaching

app_name = "practice"

attempt_pages = [
    path("answer/", answering.answer, name="answer"),
    path("self-check/", answering.self_check, name="self-check"),
    path("reveal/", answering.reveal, name="reveal"),
    path("source/", answering.source, name="source"),
    path("appeal/", answering.appeal, name="appeal"),
    path("report/", answering.report, name="report"),
    path("next/", answering.move_on, name="next"),
]

student_pages: list[URLPattern | URLResolver] = [
    path("", studying.home, name="home"),
    path("course/", studying.practise, name="practise"),
    path("quizzes/<uuid:quiz_id>/", studying.quiz, name="quiz"),
    path("attempts/<uuid:attempt_id>/", include(attempt_pages)),
]

class_pages = [
    path("", classes.class_page, name="class"),
    path("link/", classes.change_link, name="link"),
    path("modules/", classes.open_modules, name="modules"),
    path("students/", classes.students, name="students"),
    path("results/", results.by_goal, name="results"),
    path("results/questions/", results.by_question, name="results-by-question"),
    path("results/objectives.csv", results.objectives_csv, name="objectives-csv"),
    path("results/questions.csv", results.questions_csv, name="questions-csv"),
]

staff_pages: list[URLPattern | URLResolver] = [
    path("", teaching.overview, name="overview"),
    path("appeals/<int:answer_id>/", teaching.decide_appeal, name="decide-appeal"),
    path("reports/<uuid:question_id>/dismiss/", teaching.dismiss_reports, name="dismiss-reports"),
    path("classes/", classes.start, name="start-class"),
    path("classes/<uuid:class_id>/", include(class_pages)),
]

urlpatterns = [
    path("join/<slug:token>/", joining.join, name="join"),
    path("resume/", joining.resume, name="resume"),
    path("practice/<uuid:class_id>/", include(student_pages)),
    path("courses/<uuid:course_id>/practice/", include(staff_pages)),
]
