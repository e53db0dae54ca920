from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import include, path, reverse
from django.views.generic import RedirectView

admin.site.site_header = admin.site.site_title = "QG Platform"


def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """The site has one sign-in page, which limits guessing."""
    if request.user.is_authenticated:
        raise PermissionDenied("Only administrators can open this page.")
    return redirect_to_login(request.GET.get("next", reverse("admin:index")))


urlpatterns = [
    path("admin/login/", admin_sign_in),
    # Django's own page would neither limit guessing nor replace the recovery code.
    path("admin/password_change/", RedirectView.as_view(pattern_name="web:account")),
    path("admin/", admin.site.urls),
    path("api/", include("qgplatform.rest.urls")),
    path("lti/", include("lti.urls")),
    path("", include("qgplatform.web.canvas.urls")),
    path("", include("qgplatform.web.practice.urls")),
    path("", include("qgplatform.web.urls")),
]
