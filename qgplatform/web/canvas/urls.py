from django.urls import include, path

from lti.canvas.api import CALLBACK_PATH
from qgplatform.web.canvas import connecting, importing, sending

app_name = "canvas"

course_pages = [
    path("canvas/<int:key_id>/choose/", connecting.choose_course, name="choose"),
    path("canvas/<uuid:canvas_course_id>/unlink/", connecting.unlink, name="unlink"),
    path("canvas/<uuid:canvas_course_id>/import/", importing.start_import, name="import"),
    path("quizzes/send/canvas/<uuid:canvas_course_id>/", sending.send_new, name="send-new"),
    path("quizzes/<uuid:quiz_id>/canvas/<uuid:canvas_course_id>/", sending.send, name="send"),
]

urlpatterns = [
    path(CALLBACK_PATH.removeprefix("/"), connecting.callback, name="callback"),
    path("canvas/connect/", connecting.connect, name="connect"),
    path("canvas/<int:key_id>/disconnect/", connecting.disconnect, name="disconnect"),
    path("courses/from-canvas/", importing.start_course, name="start-course"),
    path("courses/<uuid:course_id>/", include(course_pages)),
]
