"""The `lexapp` command. Each module here has `add_arguments(parser)` and `run(arguments)`.

Only the chosen command is imported, so those that go from files to files start without Django.
"""

import argparse
import gc
import io
import os
import sys
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from lexapp import __version__
from lexapp.errors import DISK_FULL, InputError, is_disk_full

COMMANDS = {
    "demo": "serve a sample project, apart from your own data",
    "serve": "serve your own projects",
    "add": "add a corpus or lexicon on this machine to a project",
    "fetch": "download FrameNet, a sample of Europarl, language models, or the encoder",
    "backup": "write all projects and accounts to one archive",
    "restore": "bring a backup into a new data folder",
    "reset-password": "print a link with which someone chooses a new password",
    "worker": "do the background work of a server that runs with --no-workers",
    "align": "link the words of two parallel files",
    "induce frames": "induce a FrameNet lexicon from parallel or plain text",
    "induce valency": "extract verb valency from parsed or running text",
    "roles": "give the arguments of words in sentences their frame elements",
    "score": "score a lexicon against a reference",
    "agreement": "measure agreement in a table of judgements",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lexapp.settings")
    # Or Arrow would keep what it has freed from NumPy, and the other way round.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # By default, the collector takes a third of the time of an import, or of reading many rows.
    gc.set_threshold(20_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Lemmas print whole in any locale, in the encoding of the files that lexapp writes.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        _dispatch(sys.argv[1:])
    except InputError as error:
        _fail(f"{error} ({error.option})" if error.option else str(error))
    except BrokenPipeError:
        # The reader has gone, as `head` does; Python would otherwise complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        if not is_disk_full(error):
            raise
        _fail(DISK_FULL)
    gc.freeze()  # Or Python would go through every object once more as it exits.


def _dispatch(words: list[str]) -> None:
    for name, summary in COMMANDS.items():
        length = len(name.split())
        if words[:length] == name.split():
            command = _imported(name)
            parser = _Parser(prog=f"lexapp {name}", description=summary)
            command.add_arguments(parser)
            command.run(parser.parse_args(words[length:]))
            return
    if words == ["--version"]:
        print(f"lexapp {__version__}")
    elif not words or {"-h", "--help"} & set(words[: 2 if words[0] == "induce" else 1]):
        print("usage: lexapp COMMAND [--help]\n")
        print("\n".join(f"  {name:16}{summary}" for name, summary in COMMANDS.items()))
        print("\nDjango's commands work too; `lexapp help` lists them.")
    elif words[0] == "induce":
        raise InputError("say what to induce: `lexapp induce frames` or `lexapp induce valency`")
    else:
        import_module("lexapp.cli.management").run(words)


def _imported(command: str) -> ModuleType:
    """What is imported stays to the end, so the collector need never look at it."""
    gc.disable()
    try:
        return import_module(f"lexapp.cli.{command.replace(' ', '_').replace('-', '_')}")
    finally:
        gc.freeze()
        gc.enable()


def _fail(message: str) -> NoReturn:
    print(f"lexapp: {' '.join(message.splitlines())}", file=sys.stderr)
    sys.exit(2)
