from django.urls import URLPattern, URLResolver, include, path

from qgplatform.web.studies import managing, rating

app_name = "studies"

study_pages = [
    path("", managing.study_page, name="study"),
    path("rate/", managing.rate_it, name="rate-it"),
    path("raters/<int:rater_id>/link/", managing.renew_link, name="renew-link"),
    path("raters/<int:rater_id>/remove/", managing.remove_rater, name="remove-rater"),
    path("close/", managing.close, name="close"),
    path("delete/", managing.delete, name="delete"),
    path("report/", managing.report, name="report"),
    path("ratings.csv", managing.download, name="csv"),
]

instructor_pages: list[URLPattern | URLResolver] = [
    path("", managing.study_list, name="list"),
    path("new/", managing.start, name="start"),
    path("<uuid:study_id>/", include(study_pages)),
]

rater_pages = [
    path("", rating.overview, name="overview"),
    path("<int:number>/", rating.rate, name="rate"),
    path("<int:number>/settle/", rating.settle, name="settle"),
]

urlpatterns = [
    path("rate/<slug:token>/", include(rater_pages)),
    path("courses/<uuid:course_id>/studies/", include(instructor_pages)),
]
