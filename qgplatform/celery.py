"""The Celery app that workers run. ``questions.jobs.bell`` sends it messages."""

from celery import Celery
from django.conf import settings

app = Celery("qgplatform", broker=settings.BROKER_URL, include=["workers.tasks"])
app.conf.update(
    # One process that keeps its model loaded. Leases stand in for late acknowledgements, and
    # workers.tasks has a time limit of its own, since this pool ignores Celery's.
    worker_pool="solo",
    worker_concurrency=1,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    task_ignore_result=True,
    # No task is acknowledged late, so this only spares a warning whenever Redis restarts.
    worker_cancel_long_running_tasks_on_connection_loss=True,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
)
