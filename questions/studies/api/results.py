"""What the ratings show. All of it is withheld until the rating is closed, since an instructor may rate."""

from collections import defaultdict

from questions.core.errors import UserError
from questions.core.question import Kind
from questions.core.rating.designs import Answers, Design, Rated, differ
from questions.core.rating.report import Report, report_on
from questions.studies.models import Rating, Study


def report(study: Study) -> Report:
    return report_on(Design(study.design), list(rated_items(study).values()))


def differences(study: Study) -> dict[int, bool]:
    """Whether each item that the raters differ on is settled, by its number."""
    design = Design(study.design)
    items = rated_items(study) if study.closed_at else {}
    return {
        number: bool(item.settled) for number, item in items.items() if differ(design, item.ratings.values())
    }


def rater_names(study: Study) -> dict[int, str]:
    """By id. No two are the same."""
    names: dict[int, str] = {}
    for rater in study.raters.select_related("user"):
        names[rater.pk] = f"{rater} ({rater.pk})" if str(rater) in names.values() else str(rater)
    return names


def rated_items(study: Study) -> dict[int, Rated]:
    """By number."""
    if not study.closed_at:
        raise UserError(
            "The results are hidden until the rating is closed, so that nobody is swayed by them."
        )
    names = rater_names(study)
    ratings: defaultdict[int, dict[str, Answers]] = defaultdict(dict)
    for item, rater, answers in Rating.objects.filter(rater__in=names).values_list(
        "item", "rater", "answers"
    ):
        ratings[item][names[rater]] = answers
    rows = study.items.values_list(
        "pk", "number", "origin", "settled", "kind", "header_level", "soundness", "information"
    )
    items = {}
    for pk, number, origin, settled, kind, header_level, soundness, information in rows:
        # A settlement lapses with its difference, as when one of the raters is removed.
        standing = settled if settled and differ(Design(study.design), ratings[pk].values()) else None
        items[number] = Rated(origin, ratings[pk], standing, Kind(kind), header_level, soundness, information)
    return items
