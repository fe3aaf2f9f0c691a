"""Hands a command over to Django."""

import django
from django.core.management import execute_from_command_line, get_commands

from lexapp.errors import InputError


def run(words: list[str]) -> None:
    django.setup()
    if words[0] not in {"help", *get_commands()}:
        raise InputError(f"there is no command `{words[0]}` (see `lexapp --help`)")
    if words[0] == "migrate" and not {"--check", "--plan", "--help", "-h"} & set(words):
        from lexapp.server.backups import upgrade  # Models can be imported only now.

        with upgrade.alone_on_database():
            upgrade.back_up_before_upgrade()
    execute_from_command_line(["lexapp", *words])
    if words == ["migrate"]:
        upgrade.upgrade()
