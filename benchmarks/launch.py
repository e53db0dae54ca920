"""How long this site takes over a student's launch, from the login to the redirect into practice."""

from collections.abc import Iterable
from itertools import count
from urllib.parse import parse_qsl, urlsplit

from benchmarks.figures import Figure
from benchmarks.large_course import median_ms, temporary_site
from tests.fakes.lms import Canvas
from tests.fakes.platform import STUDENT, TEACHER, Launch, Tool
from tests.fakes.server import serving


def run() -> Iterable[Figure]:
    lms = Canvas()
    with temporary_site(), serving(lms.answer) as lms.origin:
        from django.test import Client
        from lxml import html

        from lti import configuration
        from lti.models import Registration
        from lti.presets import PRESETS

        registration = Registration(
            name="Canvas", addresses=lms.origin, client_id=lms.client_id, allow_private_addresses=True
        )
        PRESETS[lms.preset].fill(registration)
        registration.save()
        lms.tool = Tool(configuration.login_url(), configuration.launch_url(), read_keys=None)

        def launch(client: Client, who: Launch) -> str:
            page = html.fromstring(client.post(lms.tool.login_url, lms.login_parameters(who)).content)
            query = dict(
                parse_qsl(urlsplit(page.get_element_by_id("login").attrib["data-authorize-url"]).query)
            )
            answer = {"state": query["state"], "id_token": lms.sign(lms.claims_for(query))}
            return client.post(lms.tool.launch_url, answer)["Location"]

        teacher = Client(SERVER_NAME="localhost")
        teacher.post(launch(teacher, Launch("teacher", TEACHER)), {"bank": "new"})
        new_students = (Launch(f"student {number}", STUDENT) for number in count())
        milliseconds = median_ms(lambda: launch(Client(SERVER_NAME="localhost"), next(new_students)))
        yield Figure("A new student's login and launch together", milliseconds, "ms", at_most=100)
