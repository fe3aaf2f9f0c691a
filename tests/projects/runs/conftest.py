import pyarrow as pa
import pytest

from lexapp.corpus.hits import SUPPORTS, Support
from lexapp.induction.result import Induction
from lexapp.projects.models import JobState, Resource, ResourceType, Run
from lexapp.projects.runs.methods import PARALLEL
from tests.corpus.concordance.corpora import concordance, hit, parallel


@pytest.fixture
def run(frame_project, lead):
    """Request has *bitten* 30 times from ask.v and once from beg.v. The corpus has it once more."""
    corpus = parallel(
        *[(f"I ask guest{number}", f"Ich bitte/bitten Gast{number}", "0-0 1-1") for number in range(30)],
        ("I beg <b>", "Ich bitte/bitten <i>", "1-1"),
        ("I pray now", "Ich bitte/bitten jetzt", "1-1"),
    )
    hits = [hit(token, linked=[token]) for token in range(1, 93, 3)]
    found = concordance(corpus, **{"ask.v": hits[:30], "beg.v": hits[30:]})
    done = {"project": frame_project, "state": JobState.DONE, "created_by": lead}
    resource = Resource.objects.create(type=ResourceType.PARALLEL, name="Minutes", confirmed=True, **done)
    corpus.save(resource.corpus_folder)
    run = Run.objects.create(name="First", method_id=PARALLEL.id, **done)
    run.input_rows.create(role="corpus", resource=resource)
    supports = pa.array([found.supports, [Support("quiz.v", 0, 0)]], SUPPORTS)
    candidates = {
        "frame": ["Request", "Questioning"],
        "lemma": ["bitten"] * 2,
        "pos": ["v"] * 2,
        "score": [0.8125, 0.25],
        "supports": supports,
    }
    Induction(pa.table(candidates), found.hits, {}).save(run.folder / "result")
    return Run.objects.select_related("project").with_inputs().get(id=run.id)
