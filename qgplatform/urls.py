from django.urls import include, path

from qgplatform import admin

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/", include("qgplatform.rest.urls")),
    path("lti/", include("lti.urls")),
    path("", include("qgplatform.web.canvas.urls")),
    path("", include("qgplatform.web.practice.urls")),
    path("", include("qgplatform.web.studies.urls")),
    path("", include("qgplatform.web.urls")),
]
