"""Django's settings. What an operator may change is an environment variable: see docs/running.md."""

import os
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext

from qgplatform import environment
from questions.formats import limits

# Lets Django's classes take type parameters at run time, as in ModelAdmin[Job].
django_stubs_ext.monkeypatch()

DEBUG = environment.flag("QG_DEBUG")
DATA_DIR = environment.data_folder()
SECRET_KEY = environment.key("QG_SECRET_KEY", DATA_DIR, random_bytes=48)
ENCRYPTION_KEY = environment.encryption_key(DATA_DIR)
METRICS_TOKEN = os.environ.get("QG_METRICS_TOKEN", "")

# The address that browsers and the LMS use, with no slash at the end.
BASE_URL = environment.base_url()
ALLOWED_HOSTS = [urlsplit(BASE_URL).hostname, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [BASE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = BASE_URL.startswith("https:")
SECURE_HSTS_SECONDS = 180 * 24 * 3600  # Sent only over HTTPS.
SILENCED_SYSTEM_CHECKS = [
    "security.W002",  # The policy's frame-ancestors does the job of X-Frame-Options, and lets an LMS in.
    "security.W005",  # HSTS for subdomains, and its preloading, are for the campus to decide.
    "security.W021",
    "security.W008",  # The TLS proxy redirects to HTTPS.
]

INSTALLED_APPS = [
    "qgplatform.web",
    "qgplatform.rest",
    "lti.canvas",
    "lti",
    "questions.studies",
    "questions.practice",
    "questions.bank",
    "questions.jobs",
    "questions.courses",
    "questions.accounts",
    "rest_framework",
    "drf_spectacular",
    "django.contrib.admin.apps.SimpleAdminConfig",  # Its pages are all in qgplatform.admin.
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "qgplatform.operations.probes.answer_probes",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "qgplatform.web.middleware.framed_cookies",
    "qgplatform.web.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "qgplatform.web.whose.AccountMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
ROOT_URLCONF = "qgplatform.urls"
WSGI_APPLICATION = "qgplatform.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
TIME_ZONE = "UTC"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("MinimumLength", "CommonPassword", "NumericPassword")
]
SESSION_ENGINE = "qgplatform.web.sessions"
LOGIN_URL = "web:sign-in"
CSRF_FAILURE_VIEW = "qgplatform.web.errors.csrf_failure"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["qgplatform.rest.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["qgplatform.rest.parsing.StrictJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "qgplatform.rest.schema.Schema",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "QG Platform",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": r"/api/(courses/\{course_id\}/(?=.))?",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    # Choices are written out in each field, since several fields share a name and not their choices.
    "POSTPROCESSING_HOOKS": [],
}

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, Any] = {"default": environment.database(DATA_DIR)}
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Writers queue for the lock when their transaction begins, instead of failing half-way through it.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON",
    }
else:
    # A server that has gone silent would otherwise hold each request for two minutes.
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)

BROKER_FILE = DATA_DIR / "broker.sqlite3"
BROKER_URL = os.environ.get("REDIS_URL") or f"sqla+sqlite:///{BROKER_FILE}"

RETENTION_DAYS = environment.retention_days()
# Run by the sweep, which lies below them.
HOURLY_CHORES = ["qgplatform.privacy.retention.remove_what_is_due"]

MEDIA_ROOT = DATA_DIR / "files"
MAX_UPLOAD_BYTES = limits.MAX_UPLOAD_BYTES
DATA_UPLOAD_MAX_NUMBER_FILES = 500
STATIC_URL = "/static/"
# Static files are served from the apps' own folders, so that there is no collect step.
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "logging.Formatter" if DEBUG else "qgplatform.privacy.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "INFO" if DEBUG else "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Its warnings are the paths of refused requests, which are many and say nothing.
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
