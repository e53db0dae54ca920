"""Every address of the whole site, found by walking its URL patterns."""

import re
from dataclasses import dataclass

from django.urls import URLResolver, get_resolver

_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


@dataclass(frozen=True)
class Address:
    route: str

    @property
    def parameters(self):
        return _PARAMETER.findall(self.route)

    def filled(self, values):
        return _PARAMETER.sub(lambda found: str(values[found[1]]), self.route)


def addresses(patterns=None, above="/"):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = above + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from addresses(each.url_patterns, route)
        # The admin's index of an app and its catch-all are regular expressions, and name no row.
        elif "(?P" not in route:
            yield Address(route)
