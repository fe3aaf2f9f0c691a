"""The demo's projects. Simulated people judge part of each from a model-labelled key, with some slips."""

from random import Random

from annotation.adjudication.consensus import State, main_items, with_states
from annotation.adjudication.decisions import decide
from annotation.models import Campaign
from annotation.planning.creation import create_campaign
from annotation.planning.plans import Plan
from annotation.planning.sampling import Bands, Cells, Design, Harvest
from annotation.queue.judging import Answer, submit
from annotation.queue.turns import next_item
from evaluation.gold.release import release
from lexapp.accounts.models import User
from lexapp.entries.roles.starting import start_patterns
from lexapp.files.tables import read_rows
from lexapp.lexicons.lexicon import Entry
from lexapp.overview.sample import SAMPLE, add_frame_sample, add_valency_sample
from lexapp.progress import no_progress
from lexapp.projects.kinds.frames import FRAMES
from lexapp.projects.kinds.kind import Kind
from lexapp.projects.kinds.valency import VALENCY
from lexapp.projects.models import Membership, Project, Role, Run
from lexapp.projects.projects import create_project

_JUDGED_SHARE = 0.75
_SLIP_CHANCE = 0.08
_DISPUTES_LEFT = 3
_HARVESTED = 20
_NOTE = "Simulated judgements on the sample: not a finding."


def build_demo() -> User:
    """Returns the visitor, who leads every project and judges in it. Nobody has a password."""
    visitor = User.objects.create_user("visitor", name="Visitor")
    adjudicator = User.objects.create_user("simulated-lead", name="Simulated lead")
    annotators = [
        User.objects.create_user(f"simulated-{letter.lower()}", name=f"Simulated annotator {letter}")
        for letter in "AB"
    ]

    def staffed(name: str, kind: Kind, language: str) -> Project:
        project = create_project(adjudicator, name, kind, language)
        for user, role in [(visitor, Role.LEAD), *((annotator, Role.ANNOTATOR) for annotator in annotators)]:
            Membership.objects.create(project=project, user=user, role=role)
        return project

    def study(run: Run, name: str, design: Design) -> None:
        campaign = create_campaign(visitor, run, Plan(name, design, lead_judges=True))
        key = _answer_key(run.project)
        for annotator in annotators:
            _judge(annotator, campaign, key)
        for item in list(with_states(main_items(campaign)).filter(state=State.DISPUTED))[:-_DISPUTES_LEFT]:
            decide(adjudicator, item, key[item.entry])
        release(adjudicator, campaign, _NOTE)
        harvest = create_campaign(adjudicator, run, Plan("First harvest", Harvest(_HARVESTED)))
        for annotator in annotators:
            _judge(annotator, harvest, key, share=1)
        for item in with_states(main_items(harvest)).filter(state=State.DISPUTED):
            decide(adjudicator, item, key[item.entry])
        release(adjudicator, harvest, _NOTE)

    for name, language in [("Sample: German frames", "de"), ("Sample: French frames", "fr")]:
        project = staffed(name, FRAMES, language)
        study(add_frame_sample(adjudicator, project), "Fifteen frames", Bands())
        start_patterns(adjudicator, project, use_encoder=False, wait_with=no_progress)
    run = add_valency_sample(adjudicator, staffed("Sample: French verbs", VALENCY, "fr"))
    study(run, "Eighteen verbs", Cells(verbs=18, reference=run.project.resources.lexicons().first()))
    return visitor


def _answer_key(project: Project) -> dict[Entry, str]:
    _, *rows = read_rows(SAMPLE / "answers" / f"{project.kind_id}-{project.language}.tsv")
    return {Entry(*row.cells[:3]): row.cells[3] for row in rows}


def _judge(annotator: User, campaign: Campaign, key: dict[Entry, str], share: float = _JUDGED_SHARE) -> None:
    random = Random(annotator.username)
    for _ in range(int(campaign.items.count() * share)):
        item = next_item(annotator, campaign)
        assert item is not None
        label = key[item.entry]
        if random.random() < _SLIP_CHANCE:
            label = random.choice([other for other in campaign.project.kind.label_ids if other != label])
        submit(annotator, item, Answer(label, seconds=random.uniform(10, 35)))
