from typing import Any

from django import forms

from lexapp.options import Option


def form_field(option: Option, **changes: Any) -> forms.Field:
    shown: dict[str, Any] = {"label": option.label, "help_text": option.help, "initial": option.default}
    if option.type is bool:
        shown["required"] = False
        return forms.BooleanField(**shown | changes)
    if option.choices:
        return forms.ChoiceField(choices=list(option.choices.items()), **shown | changes)
    shown |= {"min_value": option.least, "max_value": option.most, "required": option.default is not None}
    return (forms.IntegerField if option.type is int else forms.FloatField)(**shown | changes)
