"""Django's settings. MIDDLEGROUND_URL, the address that other people use, is the one switch for hosting."""

import os
import secrets
from typing import Any
from urllib.parse import urlsplit

from filelock import FileLock

from middleground.app.publishing.addresses import hosted_url
from middleground.engine.errors import BadInput
from middleground.files.saving import save
from middleground.files.text import MAX_FILE, MEGABYTE
from middleground.store.database import APPS
from middleground.store.errors import explained
from middleground.store.location import Location

LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
MIN_SECRET = 50
_IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"


def web_settings(location: Location, api: bool = True) -> dict[str, Any]:
    """Give the settings. Making pages without serving them needs no `api`, which is slow to load."""
    apps = [*APPS, "django.contrib.messages", "django.contrib.staticfiles", "middleground.web"]
    url = hosted_url()
    host = urlsplit(url).netloc.removesuffix(f":{urlsplit(url).port}")
    https = url.startswith("https:")
    return {
        "MIDDLEGROUND_URL": url,
        "SECRET_KEY": _secret_key(location),
        "ALLOWED_HOSTS": [*LOOPBACK, *filter(None, [host])],
        "CSRF_TRUSTED_ORIGINS": list(filter(None, [url])),
        "INSTALLED_APPS": [*apps, "ninja"] if api else apps,
        "MIDDLEWARE": [
            "middleground.web.logs.log_requests",
            "middleground.web.guards.guard",
            "django.middleware.security.SecurityMiddleware",
            "whitenoise.middleware.WhiteNoiseMiddleware",
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "django.middleware.clickjacking.XFrameOptionsMiddleware",
            "middleground.web.guards.Refusals",
        ],
        "ROOT_URLCONF": "middleground.web.urls",
        "TEMPLATES": [
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "OPTIONS": {
                    "context_processors": [
                        "django.contrib.auth.context_processors.auth",
                        "django.contrib.messages.context_processors.messages",
                        "middleground.web.company.for_templates",
                    ],
                    "builtins": ["django.templatetags.static", "middleground.web.templatetags.words"],
                },
            }
        ],
        "CACHES": {
            "default": {"BACKEND": _IN_MEMORY, "OPTIONS": {"MAX_ENTRIES": 200}},
            # For {% cache %}. A part of a page is kept under all that it shows, so none is ever out of date.
            "template_fragments": {"BACKEND": _IN_MEMORY, "LOCATION": "parts", "OPTIONS": {"MAX_ENTRIES": 2000}},
        },
        "STATIC_URL": "/static/",
        "WHITENOISE_USE_FINDERS": True,
        "LOGIN_URL": "sign-in",
        "AUTH_PASSWORD_VALIDATORS": [
            {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
            {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
        ],
        "MESSAGE_STORAGE": "django.contrib.messages.storage.cookie.CookieStorage",
        "DATA_UPLOAD_MAX_MEMORY_SIZE": MAX_FILE + MEGABYTE,
        "DATA_UPLOAD_MAX_NUMBER_FIELDS": 4100,  # two for each row of the longest tick list
        "CSRF_FAILURE_VIEW": "middleground.web.problems.csrf_failure",
        # Cookies are shared between ports, so other Django programs on this computer would clash with the usual names.
        "SESSION_COOKIE_NAME": "middleground_session",
        "CSRF_COOKIE_NAME": "middleground_csrf",
        "SESSION_COOKIE_AGE": 90 * 24 * 3600,
        "SESSION_COOKIE_SECURE": https,
        "CSRF_COOKIE_SECURE": https,
        "SECURE_SSL_REDIRECT": https,
        "SECURE_HSTS_SECONDS": 365 * 24 * 3600 * https,
        # Forcing HTTPS on subdomains, and on browsers' built-in lists, is for the domain's owner to decide.
        "SILENCED_SYSTEM_CHECKS": ["security.W005", "security.W021"],
        # Sends no path, so no token. With no-referrer, browsers would hide the origin that the CSRF check needs.
        "SECURE_REFERRER_POLICY": "strict-origin",
        # The cue card sends every form to one tab, which it can do only if it may keep hold of that tab.
        "SECURE_CROSS_ORIGIN_OPENER_POLICY": "same-origin-allow-popups",
    }


def _secret_key(location: Location) -> str:
    key = os.environ.get("MIDDLEGROUND_SECRET_KEY")
    source = "MIDDLEGROUND_SECRET_KEY"
    if not key:
        path = location.beside(".secret")
        with explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(location.beside(".lock")):
                if not path.exists():
                    save(path, secrets.token_urlsafe(MIN_SECRET).encode(), private=True)
            key, source = path.read_text(encoding="ascii", errors="replace").strip(), str(path)
    if len(key) < MIN_SECRET:
        raise BadInput(f"The secret key in {source} must have at least {MIN_SECRET} characters.")
    return key
