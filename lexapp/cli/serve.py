import argparse

import django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", help="the address to listen on (default: this machine only)"
    )
    parser.add_argument("--port", type=int, default=8000)


def run(arguments: argparse.Namespace) -> None:
    django.setup()
    from lexapp.projects import serving  # Models can be imported only now.

    serving.prepare_database()
    serving.serve(arguments.host, arguments.port, lambda address: f"lexapp is at {address}/")
