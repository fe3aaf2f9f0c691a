"""Everything that an installation can change comes from the environment; docs/deployment.md lists it."""

import hashlib
import os
import secrets
from datetime import timedelta
from importlib.util import find_spec
from urllib.parse import urlsplit

import dj_database_url
from csp.constants import NONE, SELF

from lexapp import __version__
from lexapp.errors import InputError
from lexapp.files import limits
from lexapp.paths import ASSETS, data_folder

# What lexapp stores stays private, even in a folder that someone made readable by all.
os.umask(0o077)
DATA_FOLDER = data_folder()
DATA_FOLDER.mkdir(parents=True, exist_ok=True)

_secret = DATA_FOLDER / "secret_key"
if not (_secret.exists() and _secret.stat().st_size):
    # Appended, so that processes which start together all take the first line.
    with _secret.open("a") as _stream:
        _stream.write(f"{secrets.token_urlsafe(48)}\n")
SECRET_KEY = _secret.read_text().splitlines()[0]

DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

PUBLIC_URL = os.environ.get("LEXAPP_URL", "").strip().rstrip("/").lower()
TRUSTED_PROXY = None
if PUBLIC_URL:
    _url = urlsplit(PUBLIC_URL)
    if _url.scheme not in ("http", "https") or not _url.hostname or _url.path:
        raise InputError("LEXAPP_URL must be an address without a path, such as https://lexapp.example.org")
    ALLOWED_HOSTS.append(f"[{_url.hostname}]" if ":" in _url.hostname else _url.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    if _url.scheme == "https":
        TRUSTED_PROXY = os.environ.get("LEXAPP_PROXY") or "127.0.0.1"
        SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
        SECURE_SSL_HOST = _url.netloc
        SECURE_HSTS_SECONDS = 365 * 24 * 3600
        SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Browsers share cookies between ports, so the demo would otherwise sign you out of your own server.
_installation = hashlib.sha256(f"cookie name {SECRET_KEY}".encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"session_{_installation}"
CSRF_COOKIE_NAME = f"csrftoken_{_installation}"

ROOT_URLCONF = "lexapp.urls"
WSGI_APPLICATION = "lexapp.wsgi.application"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
    "lexapp.projects",
    "lexapp.entries",
    "annotation",
    "evaluation",
    "lexapp.overview",
    "lexapp.api",
    "django.forms",
]

MIDDLEWARE = [
    "lexapp.pages.middleware.KnownHosts",
    "django.middleware.security.SecurityMiddleware",
    "lexapp.pages.middleware.CompressedAssets",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    # Before the CSRF check, so that an expired sign-in is reported as such.
    "lexapp.pages.middleware.SignInRequired",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "lexapp.pages.drafts.DraftReceipts",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "lexapp.pages.middleware.InputErrors",
    "lexapp.projects.jobs.write_views.HalfWritten",
    "axes.middleware.AxesMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.static",
                "django.contrib.humanize.templatetags.humanize",
                "lexapp.projects.templatetags.pages",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "lexapp.pages.rendering.FormRenderer"

SQLITE_LOG_BYTES = 4 * limits.MIB
if os.environ.get("DATABASE_URL"):
    if not os.environ["DATABASE_URL"].startswith(("postgres://", "postgresql://")):
        raise InputError("DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/DATABASE")
    if not find_spec("psycopg"):
        raise InputError("PostgreSQL needs its driver: install lexapp with the `postgres` extra")
    DATABASES = {"default": dict(dj_database_url.config(conn_max_age=600, conn_health_checks=True))}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_FOLDER / "lexapp.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 60,
                # `lexapp.transactions.checkpoint` says why SQLite makes no checkpoints of its own.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA wal_autocheckpoint=0; "
                f"PRAGMA journal_size_limit={SQLITE_LOG_BYTES}",
            },
        }
    }
# A write of more rows would take over a second, so it gets a process of its own.
SMALL_WRITE_ROWS = 5000
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Checking an upload has a queue of its own, so that it never waits behind a long run.
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": ["runs", "checks"]}}

SESSION_ENGINE = "lexapp.accounts.sessions"
AUTH_USER_MODEL = "projects.User"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
API_BEARER_FINDER = "lexapp.api.tokens.find_bearer"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]

# A name at an address: a lab shares one address, and a stranger must not lock a colleague out by name.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

DATA_UPLOAD_MAX_NUMBER_FILES = limits.UPLOAD_FILES

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# Neither package is among the apps: their template tags would be imported for every page.
REST_FRAMEWORK = {"DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema"}
SPECTACULAR_SETTINGS = {
    "TITLE": "lexapp",
    "VERSION": __version__,
    "OAS_VERSION": "3.1.0",
    "COMPONENT_SPLIT_REQUEST": True,
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
    # Choices stay beside their fields, where they need no names.
    "POSTPROCESSING_HOOKS": [],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}

LANGUAGE_CODE = "en-gb"
# Pages are in English only, and every number and link would otherwise look up the language.
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
