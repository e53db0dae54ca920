"""Django's admin, as a campus uses it: see docs/admin.md. Importing a module here registers its pages."""

from qgplatform.admin import canvas, courses, jobs, lms, model, people, practice, quotas, record, studies
from qgplatform.admin.home import site

__all__ = [
    "canvas",
    "courses",
    "jobs",
    "lms",
    "model",
    "people",
    "practice",
    "quotas",
    "record",
    "site",
    "studies",
]
