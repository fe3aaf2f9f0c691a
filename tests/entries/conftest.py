import pytest

from lexapp.entries.editing import add_entry, set_example
from lexapp.entries.roles.starting import start_patterns
from lexapp.lexicons.lexicon import Entry
from lexapp.overview.sample import add_frame_sample
from lexapp.progress import no_progress
from lexapp.projects.kinds.frames import FRAMES


@pytest.fixture
def french_run(lead, new_project):
    return add_frame_sample(lead, new_project(FRAMES, "fr"))


@pytest.fixture
def promettre(lead, french_run):
    """In Commitment, beside its other sense, with the patterns of both."""
    entries = [
        add_entry(lead, french_run.project, Entry(frame, "promettre", "v"))
        for frame in ("Commitment", "Omen")
    ]
    set_example(lead, entries[0], french_run, 3, chosen=True)
    start_patterns(lead, french_run.project, wait_with=no_progress)
    return entries[0]
