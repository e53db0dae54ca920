"""``python -m benchmarks NAME`` prints figures beside their targets, and exits 1 when one is missed."""

import argparse
import sys
from importlib import import_module
from pathlib import Path


def main() -> int:
    modules = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("name", choices=[path.stem for path in modules if "\ndef run(" in path.read_text()])
    missed = False
    for figure in import_module(f"benchmarks.{parser.parse_args().name}").run():
        print(figure, flush=True)
        missed |= figure.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
