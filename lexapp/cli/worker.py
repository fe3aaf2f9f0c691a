import argparse
import threading

import django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Each worker does one run at a time. Give it the server's LEXAPP_HOME and DATABASE_URL."


def run(arguments: argparse.Namespace) -> None:
    django.setup()
    # Models can be imported only now.
    from lexapp.server import upkeep, workers
    from lexapp.server.backups.upgrade import upgrade

    upgrade()
    workers.exit_when_terminated()
    upkeep.keep_in_order()
    print("Waiting for work.", flush=True)
    workers.keep_workers(threading.Event())
