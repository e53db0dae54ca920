from django.urls import path

from lti.views import launch, registration, teaching

app_name = "lti"
urlpatterns = [
    path("login/", launch.begin, name="login"),
    path("launch/", launch.receive, name="launch"),
    path("finish/", launch.finish, name="finish"),
    path("register/<str:token>/", registration.register, name="register"),
    path("<uuid:uuid>/jwks.json", registration.key_set, name="key-set"),
    path("<uuid:uuid>/canvas.json", registration.canvas_configuration, name="canvas-configuration"),
    path("set-up/<uuid:visit_id>/", teaching.set_up, name="set-up"),
    path("choose/<uuid:visit_id>/", teaching.choose, name="choose"),
    path("courses/<uuid:course_id>/", teaching.connection, name="connection"),
]
