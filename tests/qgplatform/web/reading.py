"""Reading a response as a person would."""

from django.urls import reverse
from lxml import html


def address(name, *things):
    return reverse(f"web:{name}", args=[getattr(thing, "id", thing) for thing in things])


def words(response, path="//main"):
    return " ".join(" ".join(part.text_content() for part in find(response, path)).split())


def find(response, path):
    return html.fromstring(response.text).xpath(path)


def secret(response):
    [value] = find(response, "//*[@id='secret']/@value")
    return value
