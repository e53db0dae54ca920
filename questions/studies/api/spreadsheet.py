"""A closed study as a CSV: a row for each item, with its origin, every rater's answers and the outcome."""

from collections.abc import Iterator
from io import BytesIO

from questions.core.prediction import Prediction
from questions.core.rating.designs import NO, PROMPTS, VERDICTS, YES, Answers, Design, Rated, majority
from questions.core.rating.soundness import by_classifier
from questions.formats.render import to_text
from questions.formats.writers.spreadsheet import csv_text, inert
from questions.studies.api import results
from questions.studies.models import Item, Rating, Study


def as_csv(study: Study) -> BytesIO:
    design, rated, names = Design(study.design), results.rated_items(study), results.rater_names(study)
    noted = Rating.objects.filter(rater__in=names).exclude(note="").values_list("item", "rater", "note")
    notes = {(item, rater): note for item, rater, note in noted}
    rows = []
    for item in study.items.all():
        found = rated[item.number]
        row = {"item": str(item.number), "origin": item.origin, "model": item.model, **_subject(item, found)}
        for rater, name in names.items():
            row.update(_answers(f"rater {name}", design, found.ratings.get(name)))
            row[f"rater {name}: note"] = notes.get((item.pk, rater), "")
        row.update(_answers("settled", design, found.settled))
        row.update(
            {f"outcome: {name}": majority(design, found.final, name) or "" for name in VERDICTS[design]}
        )
        rows.append({column: inert(cell) for column, cell in row.items()})
    return BytesIO(csv_text(list(rows[0]), rows).encode("utf-8-sig"))  # Excel needs the byte order mark.


def _subject(item: Item, found: Rated) -> dict[str, str]:
    shown = item.subject
    if isinstance(shown, Prediction):
        return {
            "objective": to_text(shown.objective),
            "sentence": shown.sentence,
            "answer": shown.answer,
            "stem": to_text(shown.stem),
        }
    return {
        "id": item.question_key,
        "kind": item.kind,
        "section": " > ".join(shown.source.path),
        "stem": to_text(shown.stem),
        "options": " | ".join(to_text(option.text, inline=True) for option in shown.options),
        "answer": to_text(shown.answer or " | ".join(map(" → ".join, shown.pairs)), inline=True),
        "header level": item.header_level,
        "information": "" if item.information is None else str(item.information),
        "soundness": "" if item.soundness is None else str(item.soundness),
        "classifier: sound": {True: YES, False: NO, None: ""}[by_classifier(found)],
    }


def _answers(who: str, design: Design, answers: Answers | None) -> Iterator[tuple[str, str]]:
    """An empty cell was not rated. "none" is a rater's finding."""
    for prompt in PROMPTS[design]:
        chosen = (answers or {}).get(prompt.key)
        yield f"{who}: {prompt.key}", "" if chosen is None else ", ".join(chosen) or "none"
