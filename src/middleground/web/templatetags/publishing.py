"""What other pages of the console say about publishing."""

from django import template

from middleground.app.publishing.notes import status_of

register = template.Library()


@register.filter
def publishing_failure(slug: str) -> str:
    return status_of(slug).failure
