"""A temporary data folder and its server. Importing this sets Django up on that folder, so import it first."""

import os
import tempfile
from functools import partial
from pathlib import Path

import django
from leading import serving

HOME = tempfile.TemporaryDirectory(prefix="lexapp-benchmark-")
os.environ.update(LEXAPP_HOME=HOME.name, DJANGO_SETTINGS_MODULE="lexapp.settings")
django.setup()


served = partial(serving, Path(HOME.name))
