"""What each tab of the console shows. A module's `context` gives the values for the template of its name."""

from typing import Any

Context = dict[str, Any]
