import argparse
import os
import sys
import tempfile

import django

# With any of these, the demo would reach into a real installation.
_INSTALLATION = ("DATABASE_URL", "LEXAPP_URL", "LEXAPP_SCHEDULER")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8001, help="0 takes a free one (default: 8001)")


def run(arguments: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory(prefix="lexapp-demo-", ignore_cleanup_errors=True) as folder:
        for name in _INSTALLATION:
            os.environ.pop(name, None)
        os.environ.update(LEXAPP_HOME=folder, DJANGO_SETTINGS_MODULE="lexapp.settings")
        django.setup()
        # Models can be imported only now.
        from lexapp.accounts import links
        from lexapp.overview.demo import build_demo
        from lexapp.server import serving
        from lexapp.server.backups.upgrade import upgrade

        print("Preparing the sample projects. The first time, this compiles the aligner.", file=sys.stderr)
        upgrade()
        visitor = build_demo()

        def greeting(address: str) -> str:
            return (
                f"Open this link to enter the demo:\n\n  {address}{links.sign_in_path(visitor)}\n\n"
                "Ctrl+C ends the demo and removes its data. For real work, use `lexapp serve`."
            )

        serving.serve("127.0.0.1", arguments.port, greeting)
