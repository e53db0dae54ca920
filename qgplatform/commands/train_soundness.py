"""``qgplatform train soundness``: fit the classifier, or write the files that fine-tune an OpenAI judge."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from shlex import quote
from uuid import UUID

from questions.core.errors import UserError
from questions.core.labelled import Labelled


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE", type=Path, nargs="*", help="labelled questions: .csv, .jsonl or LearningQ's")
    add(
        "--reviews",
        metavar="COURSE_ID",
        type=UUID,
        action="append",
        default=[],
        help="learn from its reviews",
    )
    add("--for-openai", action="store_true", help="write fine-tuning files instead; nothing is sent")
    add("--out", metavar="FOLDER", type=Path, required=True)
    add("--seed", metavar="N", type=int, default=0)
    parser.set_defaults(train=train)


def train(arguments: Namespace) -> None:
    from workers.evaluation.soundness import SETTING
    from workers.runtime.catalogue import chosen_model
    from workers.runtime.models import Models
    from workers.training.labels import read_labels
    from workers.training.soundness import train_soundness, write_fine_tuning_files

    sets = {str(path): read_labels(path) for path in arguments.files}
    sets |= {f"the reviews of course {each}": _reviews(each) for each in arguments.reviews}
    if arguments.for_openai:
        training, validation = write_fine_tuning_files(sets, arguments.out)
        print(f"Fine-tune a model on {training}, validating on {validation}; then name it in QG_JUDGE_MODEL.")
        return
    results = train_soundness(
        sets, arguments.out, Models(chosen_model()).embedder, seed=arguments.seed % 2**32
    )
    for name, each in results.items():
        print(
            f"{name}: {each.labels:,} labels\n"
            f"  on unseen groups: kappa {each.kappa:.3f}, accuracy {each.accuracy:.3f}\n"
            f"  always the commoner label: kappa 0, accuracy {each.majority:.3f}\n"
            f"  the classifier in use, which may have seen them: kappa {each.kappa_before:.3f}"
        )
    print(f"\nTo use it, set {SETTING}={quote(str(arguments.out.resolve()))}")


def _reviews(course_id: UUID) -> list[Labelled]:
    import django

    django.setup()
    from questions.bank.api.labels import reviewed
    from questions.courses.models import Course

    if course := Course.objects.filter(pk=course_id).first():
        return list(reviewed(course))
    raise UserError(f"There is no course {course_id}; a course's id is in the address of its pages.")
