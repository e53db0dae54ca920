from functools import cache

from workers.runtime.catalogue import chosen_model
from workers.runtime.models import Models


@cache
def models() -> Models:
    """Kept for the life of the worker, so that each model loads once."""
    return Models(chosen_model())
