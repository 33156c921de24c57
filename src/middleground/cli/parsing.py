"""Where our commands differ from Typer's: plainer help, and a quicker start.

Typer checks values with pydantic, which takes a sixth of a short command's time to load. It lets a switch that is on or
off pass unchecked. Here text passes too, as does an option that was left out, so most commands never load pydantic.
"""

from typing import Any

from typer.core import TyperCommand, TyperGroup, TyperOption


class _Optional(TyperOption):
    """An option that has one value, or else None."""

    def process_value(self, ctx: Any, value: Any) -> Any:
        if value is None:
            return None
        if self.type_descriptor.validation_annotation is str and value.isprintable():
            return value
        return super().process_value(ctx, value)


def _with_optionals(parameters: list[Any]) -> list[Any]:
    """Put an `_Optional` in place of each option that is one. Typer has no way to name an option's class."""
    result = []
    for each in parameters:
        if isinstance(each, TyperOption) and each.default is None and not (each.required or each.multiple):
            each = _Optional(
                param_decls=[each.name, *each.opts, *(f" /{off}" for off in each.secondary_opts)],
                type_descriptor=each.type_descriptor,
                is_flag=each.is_flag,
                min=each.min,
                max=each.max,
                metavar=each.metavar,
                help=each.help,
                show_default=each.show_default,
            )
        result.append(each)
    return result


def _off_by_default(help_option: TyperOption | None) -> TyperOption | None:
    """Typer leaves `--help` neither on nor off, which it would have to check."""
    if help_option:
        help_option.default = False
    return help_option


def _without_python_types(parameters: list[Any]) -> list[Any]:
    """Typer's help puts `<bool>` beside a switch and `<str>` beside an argument, which tell an organiser nothing."""
    for parameter in parameters:
        if parameter.param_type_name == "argument" or parameter.is_flag:
            parameter.display_type_rich = lambda ctx: None
    return parameters


class Command(TyperCommand):
    def __init__(self, *, params: list[Any], **rest: Any) -> None:
        super().__init__(params=_with_optionals(params), **rest)

    def get_help_option(self, ctx: Any) -> TyperOption | None:
        return _off_by_default(super().get_help_option(ctx))

    def get_params(self, ctx: Any) -> list[Any]:
        return _without_python_types(super().get_params(ctx))


class Group(TyperGroup):
    def __init__(self, *, params: list[Any], **rest: Any) -> None:
        super().__init__(params=_with_optionals(params), **rest)

    def get_help_option(self, ctx: Any) -> TyperOption | None:
        return _off_by_default(super().get_help_option(ctx))

    def get_params(self, ctx: Any) -> list[Any]:
        return _without_python_types(super().get_params(ctx))
