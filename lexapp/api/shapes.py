"""Serializers for the results of plain functions, made from their type hints so that the two cannot drift."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from django.db.models import Model
from rest_framework import serializers

_PLAIN = {
    bool: serializers.BooleanField,
    int: serializers.IntegerField,
    float: serializers.FloatField,
    str: serializers.CharField,
    datetime: serializers.DateTimeField,
}


@cache
def shape(record: type, without: tuple[str, ...] = ()) -> Any:
    """The serializer class of a dataclass, named tuple or typed dictionary. Database rows appear as their ids."""
    fields = {name: _field(hint) for name, hint in get_type_hints(record).items() if name not in without}
    return type(f"{record.__name__}Serializer", (serializers.Serializer,), fields)


def _field(hint: Any, **options: Any) -> serializers.Field:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        [present] = set(parts) - {NoneType}
        return _field(present, allow_null=True)
    if origin in (list, Sequence):
        return serializers.ListField(child=_field(parts[0]), **options)
    if origin in (dict, Mapping):
        return serializers.DictField(child=_field(parts[1]), **options)
    if hint in _PLAIN:
        return _PLAIN[hint](**options)
    if issubclass(hint, Model):
        return _Id(**options)
    return shape(hint)(**options)


class _Id(serializers.IntegerField):
    def to_representation(self, value: Any) -> int:
        return value.pk
