"""The parts of requests."""

import math
from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import Model, QuerySet
from rest_framework import serializers

from annotation.models import Round
from lexapp.errors import InputError
from lexapp.options import Option

LARGEST_NUMBER = 2**63 - 1
JUDGED_ROUNDS = [Round.PILOT.value, Round.MAIN.value]


class Input(serializers.Serializer):
    """Refuses what it does not know, since a misspelt filter or setting would give a plausible, wrong result."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := sorted(set(data) - set(self.fields))):
            known = ", ".join(self.fields) or "nothing here"
            raise serializers.ValidationError({unknown[0][:100]: [f"Unknown. You can give {known}."]})
        return super().to_internal_value(data)


class Whole(serializers.IntegerField):
    """An id or a count that the database can hold."""

    def __init__(self, min_value: int = 0, max_value: int = LARGEST_NUMBER, **options: Any) -> None:
        super().__init__(min_value=min_value, max_value=max_value, **options)


class Finite(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        if not math.isfinite(number := super().to_internal_value(data)):
            self.fail("invalid")
        return number


class Names(serializers.DictField):
    """Its keys are checked as text too."""

    def to_internal_value(self, data: Any) -> Any:
        mapping = super().to_internal_value(data)
        for name in mapping:
            text(trim_whitespace=False).run_validation(name)
        return mapping


def text(help_text: str | None = None, max_length: int = 300, **options: Any) -> serializers.CharField:
    """Optional, and empty unless given."""
    return serializers.CharField(
        default="", allow_blank=True, max_length=max_length, help_text=help_text, **options
    )


def flag(help_text: str | None = None) -> serializers.BooleanField:
    return serializers.BooleanField(default=False, help_text=help_text)


def round_choice() -> serializers.ChoiceField:
    return serializers.ChoiceField(JUDGED_ROUNDS, required=False, help_text="By default, the current one.")


def option_field(option: Option, help_text: str = "") -> serializers.Field:
    default = "" if option.default is None else f"Default: {str(option.default).lower()}."
    words = [help_text] if help_text else [f"{option.label}.", option.help]
    shown: dict[str, Any] = {"required": False, "help_text": " ".join(filter(None, [*words, default]))}
    if option.type is bool:
        return serializers.BooleanField(**shown)
    if option.choices:
        return serializers.ChoiceField(list(option.choices), **shown)
    if option.type is int:
        return Whole(int(option.least), int(option.most or LARGEST_NUMBER), **shown)
    return Finite(min_value=option.least, max_value=option.most, **shown)


def with_objects(given: Mapping[str, Any], **among: QuerySet[Any]) -> dict[str, Any]:
    """Puts what the ids stand for in their place. Each must be `among` those that its field may name."""

    def found(name: str, wanted: Any) -> Model | list[Any] | None:
        if isinstance(wanted, list):
            return [found(name, each) for each in wanted]
        if wanted is None:
            return None
        if match := among[name].filter(id=wanted).first():
            return match
        raise InputError(f"{name}: there is no {among[name].model._meta.verbose_name} {wanted} to use here.")

    return {name: found(name, value) if name in among else value for name, value in given.items()}


def require_among(given: Collection[str], taken: Collection[str], taker: str) -> None:
    if foreign := sorted(set(given) - set(taken)):
        raise InputError(f"{taker} has no use for `{foreign[0]}`.")
