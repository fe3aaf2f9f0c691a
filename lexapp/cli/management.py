"""Hands a command over to Django."""

import django
from django.core.management import execute_from_command_line, get_commands

from lexapp.errors import InputError


def run(words: list[str]) -> None:
    django.setup()
    if words[0] not in {"help", *get_commands()}:
        raise InputError(f"there is no command `{words[0]}` (see `lexapp --help`)")
    execute_from_command_line(["lexapp", *words])
