"""What goes into a kept data folder, and what must come out of it. Its annotators are simulated."""

from annotation.adjudication.decisions import decide
from annotation.models import Decision, Judgement
from annotation.planning.campaigns import close
from annotation.planning.sampling import RandomItems
from evaluation.gold.release import release
from evaluation.models import GoldStandard
from lexapp.accounts.models import User
from lexapp.overview.sample import add_frame_sample, add_valency_sample
from lexapp.projects.kinds.frames import FRAMES
from lexapp.projects.kinds.valency import VALENCY
from lexapp.projects.models import Role, Run
from lexapp.projects.projects import create_project
from lexapp.server.backups.upgrade import upgrade
from tests.campaigns import judge, start_campaign


def fill():
    upgrade()
    lead = User.objects.create_superuser("lead")
    first, second = (User.objects.create_user(f"simulated-{number}") for number in (1, 2))
    for kind, language, add_sample, rejection in [
        (FRAMES, "de", add_frame_sample, "polysemy"),
        (VALENCY, "fr", add_valency_sample, "missing"),
    ]:
        project = create_project(lead, kind.name, kind, language)
        for user in (first, second):
            project.memberships.create(user=user, role=Role.ANNOTATOR)
        campaign = start_campaign(lead, add_sample(lead, project), RandomItems(10))
        judge(first, campaign)
        disputed = judge(second, campaign, rejection, 3)
        judge(second, campaign)
        close(lead, campaign)
        for item in disputed:
            decide(lead, item, rejection)
        release(lead, campaign, "First release")


def contents():
    upgrade()
    return {
        "judgements": [f"{each} at {each.created.isoformat()}" for each in Judgement.objects.order_by("id")],
        "decisions": [f"{each} at {each.created.isoformat()}" for each in Decision.objects.order_by("id")],
        "gold standards": [_gold(gold) for gold in GoldStandard.objects.order_by("id")],
        "runs": [[run.induction.candidates.num_rows, run.checksum] for run in Run.objects.order_by("id")],
    }


def _gold(gold):
    return {
        "checksum": gold.resource.checksum,
        "accepted": sorted(" ".join(entry) for entry in gold.resource.lexicon.entries),
        "settled": [f"{' '.join(item.judged)}: {item.label}" for item in gold.settled_items()],
    }
