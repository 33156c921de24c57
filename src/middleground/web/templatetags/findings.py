"""For the forms that settle a sync's doubts."""

import msgspec
from django import template

from middleground.engine.model.commands import Placing

register = template.Library()


@register.filter
def as_value(placing: Placing) -> str:
    return msgspec.json.encode(placing).decode()
