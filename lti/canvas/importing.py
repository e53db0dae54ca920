"""Importing a Canvas course: Canvas makes its own export, which is then read like any upload.

That takes three scopes, brings modules, pages, files, outcomes and quizzes in one piece, and gives sections
the same keys as an export that the instructor uploaded before there was an API key.
"""

from datetime import timedelta
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from django.core.files import File
from django.utils import timezone
from django.utils.text import slugify
from pydantic import BaseModel
from requests import RequestException

from lti.canvas.client import Client
from lti.canvas.connections import access_for_job, client_for
from lti.canvas.models import CanvasCourse
from lti.canvas.routes import Route
from lti.outbound import LmsError, fetch
from questions.accounts.models import User
from questions.core.errors import UserError
from questions.formats.limits import MIB, in_words
from questions.jobs import api as jobs

POLL_SECONDS = 3
LONGEST_EXPORT = timedelta(hours=2)


class _Attachment(BaseModel):
    id: int
    size: int


class _Export(BaseModel):
    id: int
    workflow_state: str
    attachment: _Attachment | None = None


class _Link(BaseModel):
    public_url: str


def start_import(place: CanvasCourse, user: User, *, replace: bool = False) -> jobs.Job:
    client_for(user, place.key)
    payload = {"canvas_course": str(place.pk), "user": user.pk, "replace": replace}
    return jobs.start(jobs.Kind.CANVAS_IMPORT, place.course, user, payload, key=f"canvas-import:{place.pk}")


def run_import(claim: jobs.Claim) -> str:
    user, place, client = access_for_job(claim.job)
    attachment = _exported(claim, client, place)
    with TemporaryFile() as cartridge:
        _download(claim, client, attachment, cartridge)
        upload = File(cartridge, name=f"{slugify(place.name)[:80] or 'canvas-course'}.imscc")
        reading = jobs.start_import(place.course, user, [upload], replace=claim.payload["replace"])
    with claim.committing() as job:
        job.result = {"import_job": str(reading.pk)}
    return f"{place} was fetched from Canvas."


def _exported(claim: jobs.Claim, client: Client, place: CanvasCourse) -> _Attachment:
    """Ask for the export at the first run, and look at it at each later one."""
    asked = claim.job.result
    if "export" not in asked:
        request = {"export_type": "common_cartridge", "skip_notifications": True}
        started = client.read(_Export, Route.START_EXPORT, place.remote_id, json=request)
        asked = {"export": started.id, "deadline": (timezone.now() + LONGEST_EXPORT).timestamp()}
        with claim.committing() as job:
            job.result, job.stage = asked, f"Canvas is packing {place}."
    export = client.read(_Export, Route.EXPORT, place.remote_id, asked["export"])
    if export.workflow_state == "exported" and export.attachment:
        return export.attachment
    if export.workflow_state not in ("failed", "exported") and timezone.now().timestamp() < asked["deadline"]:
        raise jobs.NotReady(POLL_SECONDS)
    with claim.committing() as job:
        job.result = {}  # So that trying again asks for a new export.
    raise UserError(f"Canvas could not export {place}. Try again, or upload its files yourself.")


def _download(claim: jobs.Claim, client: Client, attachment: _Attachment, target: IO[bytes]) -> None:
    if attachment.size > settings.MAX_UPLOAD_BYTES:
        raise UserError(
            f"Canvas's export is larger than the limit of {in_words(settings.MAX_UPLOAD_BYTES)}. "
            "Upload the course's documents without its videos instead."
        )
    # The attachment's own address needs a verifier that Canvas is withdrawing; this one is signed.
    link = client.read(_Link, Route.FILE_LINK, attachment.id).public_url
    try:
        with fetch(client.key.reach, link) as response:
            if not response.ok:
                raise LmsError(
                    f"Canvas's file store refused the download (error {response.status_code}).", can_heal=True
                )
            for chunk in response.iter_content(8 * MIB):
                target.write(chunk)
                if target.tell() > attachment.size:
                    break
                claim.report(stage=f"Downloading from Canvas: {target.tell() / attachment.size:.0%}.")
    except RequestException:
        # Its text would quote the signed address.
        raise LmsError("The download from Canvas broke off.", can_heal=True) from None
    if target.tell() != attachment.size:
        raise LmsError("The download from Canvas was not of the size that Canvas gave.", can_heal=True)
    target.flush()
