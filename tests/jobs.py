from datetime import timedelta

from django.db.models import F

from questions.jobs.models import Queue, Work
from workers.tasks import run_next


def run_due_work(*, after=timedelta()):
    """Do in this process all that is due, or would be after so long."""
    Work.objects.update(not_before=F("not_before") - after, lease_ends=F("lease_ends") - after)
    while any(run_next(queue, "test") for queue in Queue.values):
        pass
