"""``qgplatform train MODEL ... --out FOLDER``: build one of the papers' models, for a setting to select."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from dataclasses import fields
from math import inf
from pathlib import Path
from shlex import quote

from qgplatform.commands import train_soundness
from workers.runtime import catalogue
from workers.training.record import Record, Schedule


def add_arguments(parser: ArgumentParser) -> None:
    """Each model is a subcommand, whose ``train`` takes the arguments."""
    models = parser.add_subparsers(dest="model", required=True, metavar="MODEL")
    for name, summary, role in (
        ("t5", "T5, to ask about a topic under its header", catalogue.TOPIC_ASKER),
        ("t5-converter", "T5, to turn a sentence and its answer into a question", catalogue.CONVERTER),
    ):
        t5 = models.add_parser(name, help=summary)
        _add_squad(t5)
        _add_base(t5, catalogue.T5_BASE)
        _add_schedule(t5, Schedule(epochs=2, batch_size=16, learning_rate=3e-4))
        t5.set_defaults(train=_train_t5, role=role)

    qgnet = models.add_parser("qgnet", help="QG-Net, to turn a sentence and its answer into a question")
    _add_squad(qgnet)
    qgnet.add_argument(
        "--width", metavar="N", type=_whole, default=300, help="of a word vector (default: 300)"
    )
    qgnet.add_argument("--vectors", metavar="FILE", type=Path, help="word vectors to start from, as GloVe's")
    _add_schedule(qgnet, Schedule(epochs=20, batch_size=64, learning_rate=1e-3))
    qgnet.set_defaults(train=_train_qgnet, role=catalogue.CONVERTER)

    answers = models.add_parser("answers", help="QUADL's answer predictor")
    answers.add_argument("courses", metavar="COURSE", type=Path, nargs="+", help="courses with objectives")
    answers.add_argument("--test", metavar="COURSE", type=Path, required=True, help="a course to measure on")
    _add_base(answers, catalogue.ANSWERS_BASE)
    answers.add_argument("--head-only", action="store_true", help="leave the encoder as it is")
    _add_schedule(answers, Schedule(epochs=3, batch_size=16, learning_rate=5e-5))
    answers.set_defaults(train=_train_answers, role=catalogue.ANSWER_PREDICTOR)

    train_soundness.add_arguments(models.add_parser("soundness", help="the soundness classifier"))


def run(arguments: Namespace) -> None:
    arguments.train(arguments)


def _add_squad(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE", type=Path, nargs="+", help="in SQuAD's format: .json, .json.gz or .json.xz")
    add("--test", metavar="FILE", type=Path, help="questions to measure on (default: every tenth article)")


def _add_base(parser: ArgumentParser, default: str) -> None:
    parser.add_argument("--base", default=default, help="the model to start from (default: %(default)s)")


def _add_schedule(parser: ArgumentParser, usual: Schedule) -> None:
    add, default = parser.add_argument, "default: %(default)s"
    add("--out", metavar="FOLDER", type=Path, required=True, help="a new folder, or an unfinished run's")
    add("--epochs", metavar="N", type=_whole, default=usual.epochs, help=default)
    add("--batch-size", metavar="N", type=_whole, default=usual.batch_size, help=default)
    add("--learning-rate", metavar="RATE", type=_positive, default=usual.learning_rate, help=default)
    add("--limit", metavar="N", type=_whole, help="train on a sample of this size")
    add("--test-limit", metavar="N", type=_whole, help="measure on a sample of this size")
    add("--seed", metavar="N", type=int, default=0)


def _train_t5(arguments: Namespace) -> None:
    from workers.training.asking import train_t5

    converter = arguments.role is catalogue.CONVERTER
    _report(
        arguments,
        train_t5(
            arguments.files,
            arguments.test,
            arguments.base,
            _schedule(arguments),
            arguments.out,
            converter=converter,
        ),
    )


def _train_qgnet(arguments: Namespace) -> None:
    from workers.training.asking import train_qgnet

    _report(
        arguments,
        train_qgnet(
            arguments.files,
            arguments.test,
            _schedule(arguments),
            arguments.out,
            width=arguments.width,
            vectors=arguments.vectors,
        ),
    )


def _train_answers(arguments: Namespace) -> None:
    from workers.training.answers import train_answers

    _report(
        arguments,
        train_answers(
            arguments.courses,
            arguments.test,
            arguments.base,
            _schedule(arguments),
            arguments.out,
            head_only=arguments.head_only,
        ),
    )


def _schedule(arguments: Namespace) -> Schedule:
    return Schedule(**{field.name: getattr(arguments, field.name) for field in fields(Schedule)})


def _report(arguments: Namespace, record: Record) -> None:
    print(f"Trained on {record.examples:,} examples. On unseen data:\n\n{'':<28}{'before':>8}{'after':>8}")
    for name, after in record.after.items():
        print(f"{name:<28}{round(record.before[name], 3):>8g}{round(after, 3):>8g}")
    print(f"\nTo use it, set {arguments.role.setting}={quote(str(arguments.out.resolve()))}")


def _whole(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError("give a whole number above 0")
    return int(text)


def _positive(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < inf:
            return float(text)
    raise ArgumentTypeError("give a number above 0")
