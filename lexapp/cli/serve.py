import argparse

import django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", help="the address to listen on (default: this machine only)"
    )
    parser.add_argument("--port", type=int, default=8000, help="0 takes a free one (default: 8000)")
    parser.add_argument("--no-workers", action="store_true", help="leave background work to `lexapp worker`")


def run(arguments: argparse.Namespace) -> None:
    django.setup()
    # Models can be imported only now.
    from lexapp.accounts import accounts, links
    from lexapp.accounts.models import LinkPurpose
    from lexapp.server import serving
    from lexapp.server.backups.upgrade import upgrade

    def greeting(address: str) -> str:
        if accounts.administrators().exists():
            return f"lexapp is at {address}/"
        link = address + links.issue(LinkPurpose.FIRST_ACCOUNT)
        return f"lexapp is running. Open this link to create the first account; it works once:\n\n  {link}\n"

    upgrade()
    serving.serve(arguments.host, arguments.port, greeting, workers=not arguments.no_workers)
