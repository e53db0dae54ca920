#!/usr/bin/env python3
from qgplatform.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
