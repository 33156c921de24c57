"""Trouble that stopped nothing, for the top of the console."""

from django import template

from middleground.store.notices import take_notices

register = template.Library()
register.filter(take_notices)
