"""Importing a package's modules on first use."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


def on_first_use(package: str) -> Callable[[str], ModuleType]:
    """Make a `__getattr__` for the package, which imports the module that is asked for."""

    def module(name: str) -> ModuleType:
        if find_spec(f"{package}.{name}") is None:
            raise AttributeError(f"{package} has no module {name}")
        return import_module(f"{package}.{name}")

    return module
