"""Settings for django-stubs and makemigrations, which need a module. The product configures Django in code."""

from middleground.store.database import APPS

INSTALLED_APPS = APPS
MIDDLEGROUND_URL = ""
