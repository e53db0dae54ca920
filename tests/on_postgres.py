"""``python -m tests.on_postgres [PYTEST ARGUMENTS]``: the database's tests, on a throwaway PostgreSQL."""

import os
import subprocess
import sys

from tests.services import postgres_server

with postgres_server() as url:
    command = [sys.executable, "-m", "pytest", "-m", "database", *sys.argv[1:]]
    sys.exit(subprocess.call(command, env=os.environ | {"DATABASE_URL": url}))
