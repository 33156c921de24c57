"""Settings for django-stubs, which needs a module. The product configures Django in code."""

from middleground.store.database import APPS

INSTALLED_APPS = APPS
MIDDLEGROUND_URL = ""
