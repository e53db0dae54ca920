from django.conf import global_settings
from django.utils import timezone

from questions.accounts import api as accounts
from questions.jobs.models import Job, State
from tests.jobs import run_due_work
from tests.site import Site
from tests.upgrade import release


def test_the_first_releases_data_folder_opens_whole(tmp_path, django_db_blocker, fake_pipeline, settings):
    site = Site(tmp_path)
    release.lay_out(site.data)
    before = release.rows_in(site.data)
    migration = site.run("migrate", "--no-input")
    assert migration.returncode == 0, migration.stderr

    after = release.rows_in(site.data)
    for table, rows in before.items():
        for row in rows:
            assert any(row.items() <= now.items() for now in after[table]), (table, row)

    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    with django_db_blocker.unblock(), site.shared_with_this_process():
        release.assert_everything_is_found()
        assert accounts.sign_in("admin", release.KNOWN["password"], address="").is_superuser
        job = Job.objects.get(pk=release.KNOWN["unfinished_job"], done=1)
        job.work.update(not_before=timezone.now())  # This clock may be behind the one that made the data.
        run_due_work()
        job.refresh_from_db()
        assert (job.state, job.course.questions.filter(job_id=job.pk).count()) == (State.DONE, 4)
