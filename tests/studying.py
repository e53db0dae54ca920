"""A course with output from every method, and studies of it."""

from dataclasses import replace

from questions.bank.api import storing
from questions.core.prediction import Prediction
from questions.core.question import HeaderLevel, Kind, Question, Scores
from questions.core.rating.designs import Design
from questions.studies.api import raters, rating, sampling, studies
from tests import factories

SENTENCE = "A cell divides, and each cell grows."


def t5_question(level, soundness=0.9, information=0.4, **changes):
    question = factories.plain_question(Kind.OPEN, method="t5", **changes)
    scores = Scores(soundness=soundness, information=information)
    return replace(question, source=replace(question.source, header_level=level), scores=scores)


def make_course(mark=""):
    """4 grounded and 6 t5 questions, 1 of its own, and 3 predictions. ``mark`` ends what people wrote."""
    stem = "What makes most of a cell's ATP?"
    own = Question("theirs", Kind.OPEN, stem, answer="Mitochondria")
    content = factories.plain_course(title=f"Biology{mark}", questions=(own,))
    course = factories.make_course(content=content)
    made = [factories.plain_question(kind) for kind in Kind]
    made += [t5_question(level, score, score / 2) for level in HeaderLevel for score in (0.2, 0.8)]
    storing.store_generated(course, [replace(each, stem=each.stem + mark) for each in made])
    model, objective = f"bert (stand-in){mark}", f"Describe growth.{mark}"
    predictions = [
        Prediction(model, objective, SENTENCE + mark, 25, 29, f"What grows?{mark}"),
        Prediction(model, objective, SENTENCE + mark, 2, 6, f"What divides?{mark}"),
        Prediction(model, objective, f"Read on.{mark}"),
    ]
    storing.store_predictions(course, predictions)
    return course


def make_study(course, design=Design.RUBRIC, **changes):
    """Of every origin that has something."""
    origins = [origin for origin, count in sampling.available(course, design).items() if count]
    settings = {"title": "Autumn check", "origins": origins} | changes
    return studies.start(course, by=factories.instructor_of(course), design=design, **settings)


def invite(study, name):
    """A rater, who has the ``token`` of their link."""
    rater, rater.token = raters.invite(study, name, by=factories.instructor_of(study.course))
    return rater


def answers_to(item, choice):
    """The choice at this place in every prompt. Where several may be chosen, place 0 ticks none."""
    return {
        prompt.key: [] if prompt.several and not choice else [prompt.choices[choice].value]
        for prompt in item.prompts
    }


def rated_study(course, design=Design.RUBRIC, *, mark="", closed=True):
    """Returns it with its raters, Ann and Bob, who differ on item 1 alone."""
    study = make_study(course, design, title=f"Autumn check{mark}")
    ann, bob = invite(study, f"Ann{mark}"), invite(study, f"Bob{mark}")
    for item in study.items.all():
        choice = item.number % 2
        rating.rate(ann, item, answers_to(item, choice), f"Ann's thought{mark}")
        rating.rate(bob, item, answers_to(item, 0 if item.number == 1 else choice))
    if closed:
        studies.close(study)
    return study, ann, bob
