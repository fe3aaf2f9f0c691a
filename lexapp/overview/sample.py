"""The sample in fixtures/, taken through the real pipeline."""

from lexapp.accounts.models import User
from lexapp.paths import ASSETS
from lexapp.progress import no_progress
from lexapp.projects.models import Project, Resource, ResourceType, Run
from lexapp.projects.resources.local_files import add_paths
from lexapp.projects.runs.methods import EASYLEX, PARALLEL
from lexapp.projects.runs.starting import RunPlan, start_run

SAMPLE = ASSETS / "fixtures"


def add_frame_sample(lead: User, project: Project) -> Run:
    language = project.language
    framenet = _add(lead, project, ResourceType.FRAMENET, "Miniature FrameNet", content="framenet")
    sides = {"source": "corpus/en.conllu", "target": f"corpus/{language}.conllu"}
    corpus = _add(lead, project, ResourceType.PARALLEL, "Sample corpus", **sides)
    _add(
        lead, project, ResourceType.REFERENCE, "Sample reference", content=f"references/frames-{language}.tsv"
    )
    if (SAMPLE / (dictionary := f"references/dictionary-{language}.tsv")).exists():
        _add(lead, project, ResourceType.DICTIONARY, "Sample dictionary", content=dictionary)
    return start_run(lead, project, RunPlan(PARALLEL, {"corpus": corpus, "framenet": framenet}), no_progress)


def add_valency_sample(lead: User, project: Project) -> Run:
    corpus = _add(lead, project, ResourceType.TEXT, "Sample corpus", content="corpus/fr.conllu")
    references = [
        _add(lead, project, ResourceType.REFERENCE, name, content=f"references/{file}.tsv")
        for name, file in [("Sample reference", "valency-fr"), ("Small sample lexicon", "valency-fr-small")]
    ]
    return start_run(
        lead, project, RunPlan(EASYLEX, {"corpus": corpus, "other_references": references}), no_progress
    )


def _add(lead: User, project: Project, resource_type: ResourceType, name: str, **paths: str) -> Resource:
    return add_paths(
        lead, project, resource_type, {role: [SAMPLE / path] for role, path in paths.items()}, name
    )
