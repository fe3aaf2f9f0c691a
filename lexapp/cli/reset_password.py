import argparse

import django

from lexapp.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("username")
    parser.add_argument("--port", type=int, default=8000, help="the server's port, unless LEXAPP_URL is set")


def run(arguments: argparse.Namespace) -> None:
    django.setup()
    # Models can be imported only now.
    from lexapp.accounts import accounts, links
    from lexapp.accounts.models import LinkPurpose
    from lexapp.server.backups.upgrade import upgrade

    upgrade()
    user = accounts.named(arguments.username)
    if user is None:
        known = ", ".join(
            accounts.all_accounts().filter(is_active=True).values_list("username", flat=True)[:30]
        )
        raise InputError(f"there is no account {arguments.username} (accounts: {known or 'none'})")
    if not user.is_active:
        raise InputError(
            f"the account {user.username} is disabled; an administrator can enable it under People"
        )
    print(
        links.public_address(f"http://127.0.0.1:{arguments.port}")
        + links.issue(LinkPurpose.NEW_PASSWORD, user)
    )
