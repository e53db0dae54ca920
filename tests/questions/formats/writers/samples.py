"""One question of each kind, and a way to export them."""

from io import BytesIO
from zipfile import ZipFile

from questions.core.question import Kind, Option, Question, Source
from questions.formats.writing import export

CELLS = Source(path=("Cells", "Organelles"), section="organelles")
CHOICE = Question(
    "c1",
    Kind.CHOICE,
    r"Which organelle makes **most** ATP when \(x^2 < 1\)?",
    "Mitochondrion",
    options=(
        Option("Nucleus", feedback="It holds DNA."),
        Option("Mitochondrion", correct=True, feedback="It respires."),
        Option("Ribosome", feedback="It builds proteins."),
    ),
    explanation="Respiration happens there.",
    objective="energy",
    source=CELLS,
)
SEVERAL = Question(
    "c2",
    Kind.CHOICE,
    "Which have two membranes?",
    "Nucleus; Chloroplast",
    options=(Option("Ribosome"), Option("Nucleus", correct=True), Option("Chloroplast", correct=True)),
    source=CELLS,
)
CLOZE = Question(
    "3 / é",
    Kind.CLOZE,
    "The *rough* _____ carries ribosomes.",
    "endoplasmic reticulum",
    ("ER",),
    source=CELLS,
)
MATCHING = Question(
    "m1",
    Kind.MATCHING,
    "Match each part with its work.",
    pairs=(("Vacuole", "stores water"), ("Lysosome", "digests waste"), ("Cilium", "moves fluid")),
    source=Source(path=("Cells", "Parts"), section="parts"),
)
OPEN = Question("o1", Kind.OPEN, "Why are cells small?", "Area must keep up with volume.", source=CELLS)
QUESTIONS = (CHOICE, SEVERAL, CLOZE, MATCHING, OPEN)


def exported(target, questions=QUESTIONS, **options):
    file = BytesIO()
    report = export(target, questions, file, title="Cells & parts", **options)
    return file.getvalue(), report


def unzipped(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def essence(question):
    """What must survive any export: what is asked, and how it is marked."""
    options = [(option.text, option.correct) for option in question.options]
    return (
        question.id,
        question.kind,
        question.stem,
        question.answer,
        question.accepted,
        options,
        question.pairs,
    )
