"""What a rater does: rate alone while the study is open, and settle differences once it is closed."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from questions.core.errors import UserError
from questions.core.rating.designs import Answers, Design, checked, differ
from questions.studies.models import Item, Rater, Rating, Study

LONGEST_NOTE = 2000


def item_for(rater: Rater, number: int) -> Item:
    return get_object_or_404(rater.study.items, number=number)


def progress(rater: Rater) -> dict[int, bool]:
    """Whether they have rated each item, by its number."""
    done = set(rater.ratings.values_list("item", flat=True))
    return {number: pk in done for pk, number in rater.study.items.values_list("pk", "number")}


def next_to_do(done: dict[int, bool], *, after: int = 0) -> int | None:
    """The first number beyond ``after`` that is not done, else the first that was passed over."""
    waiting = [number for number, is_done in done.items() if not is_done]
    return next((number for number in waiting if number > after), next(iter(waiting), None))


def own_rating(rater: Rater, item: Item) -> Rating | None:
    return rater.ratings.filter(item=item).first()


@transaction.atomic
def rate(rater: Rater, item: Item, answers: Answers, note: str = "") -> None:
    """A rater may change their mind until the study is closed."""
    if Study.objects.select_for_update().get(pk=rater.study_id).closed_at:
        raise UserError("The instructor has closed the rating, so this answer was not saved.")
    if len(note) > LONGEST_NOTE:
        raise UserError(f"A note can hold {LONGEST_NOTE:,} characters. Shorten it.")
    saved = {"answers": checked(item.prompts, answers), "note": note.strip()}
    rater.ratings.update_or_create(item=item, defaults=saved)


def opposed_ratings(item: Item) -> QuerySet[Rating]:
    """Everyone's ratings of an item that they differ on."""
    if not item.study.closed_at:
        raise UserError("Differences are settled once the instructor has closed the rating.")
    ratings = item.ratings.select_related("rater__user").order_by("rater")
    if not differ(Design(item.study.design), (each.answers for each in ratings)):
        raise UserError("The raters do not differ on this item.")
    return ratings


def common_ground(ratings: Iterable[Rating]) -> Answers:
    """What every one of them chose: where settling starts from."""
    first, *others = (each.answers for each in ratings)
    return {
        key: [value for value in chosen if all(value in other[key] for other in others)]
        for key, chosen in first.items()
    }


def settle(rater: Rater, item: Item, answers: Answers) -> None:
    """Any rater records what they agreed, or corrects it. The independent ratings stay as they were."""
    opposed_ratings(item)
    item.settled, item.settled_by = checked(item.prompts, answers), rater
    item.save(update_fields=["settled", "settled_by"])
