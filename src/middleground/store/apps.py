from django.apps import AppConfig


class StoreConfig(AppConfig):
    name = "middleground.store"
    label = "middleground"
    default_auto_field = "django.db.models.BigAutoField"
