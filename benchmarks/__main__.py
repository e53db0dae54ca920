"""``python -m benchmarks NAME`` prints figures beside their targets, and exits 1 when one is missed."""

import sys
from argparse import REMAINDER, ArgumentParser
from importlib import import_module
from pathlib import Path


def main() -> int:
    modules = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("name", choices=[path.stem for path in modules if "\ndef run(" in path.read_text()])
    parser.add_argument("rest", nargs=REMAINDER, help="the benchmark's own arguments")
    chosen = parser.parse_args()
    benchmark = import_module(f"benchmarks.{chosen.name}")
    own = ArgumentParser(prog=f"{parser.prog} {chosen.name}", description=benchmark.__doc__)
    takes_arguments = hasattr(benchmark, "add_arguments")
    if takes_arguments:
        benchmark.add_arguments(own)
    arguments = own.parse_args(chosen.rest)
    missed = False
    for figure in benchmark.run(arguments) if takes_arguments else benchmark.run():
        print(figure, flush=True)
        missed |= figure.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
