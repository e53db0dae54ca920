"""The real settings, in a temporary data folder. Set DATABASE_URL to run the suite on PostgreSQL."""

import os
from tempfile import TemporaryDirectory

_data_folder = TemporaryDirectory(prefix="qgplatform-tests-")
for _variable in ("QG_BASE_URL", "QG_DEBUG", "QG_SECRET_KEY", "QG_ENCRYPTION_KEY", "REDIS_URL"):
    os.environ.pop(_variable, None)
os.environ["QG_DATA_DIR"] = _data_folder.name

from qgplatform.settings import *  # noqa: E402, F403
from qgplatform.settings import DATA_DIR, DATABASES  # noqa: E402

BROKER_URL = "memory://"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # The real one is slow on purpose.
DATABASES["default"]["CONN_MAX_AGE"] = 0
if not os.environ.get("DATABASE_URL"):
    # A file, so that threads and other processes lock it as they do in use.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
