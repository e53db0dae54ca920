from django.contrib import admin
from django.urls import include, path

admin.site.site_header = admin.site.site_title = "QG Platform"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/", include("qgplatform.rest.urls")),
    path("lti/", include("lti.urls")),
    path("", include("qgplatform.web.urls")),
]
