from annotation.planning.sampling import Harvest
from evaluation.gold.release import release
from lexapp.overview.sample import SAMPLE
from lexapp.progress import no_progress
from lexapp.projects.resources.local_files import add_paths
from lexapp.projects.runs.methods import EASYLEX, LEARNED
from lexapp.projects.runs.starting import RunPlan, start_run
from tests.campaigns import judge, start_campaign


def test_further_corpora_are_pooled(lead, valency_run):
    project = valency_run.project
    second = add_paths(lead, project, "text", {"content": [SAMPLE / "corpus/fr.conllu"]}, "Second")
    inputs = {"corpus": valency_run.corpus, "other_corpora": [second]}
    run = start_run(lead, project, RunPlan(EASYLEX, inputs), no_progress)
    ends = run.induction.hits["keyword"].to_numpy() >= len(valency_run.analysed.text.heads)
    assert ends.mean() == 0.5


def test_the_learned_filter_follows_what_the_project_has_settled(lead, annotator, valency_run):
    campaign = start_campaign(lead, valency_run, Harvest(500), judges=1)
    judge(annotator, campaign, lambda item: "missing" if item.frame == "SUJ:NP,OBJ:NP" else "present")
    gold = release(lead, campaign).resource
    inputs = {"corpus": valency_run.corpus, "reference": valency_run.lexicons[0]}

    def transitive(**more):
        run = start_run(lead, valency_run.project, RunPlan(LEARNED, inputs | more), no_progress)
        return sum(entry.frame == "SUJ:NP,OBJ:NP" for entry in run.kept_entries())

    assert transitive(judged=[gold]) < transitive()
