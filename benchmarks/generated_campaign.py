"""Fills a data folder with a generated run and campaigns on it. Django must be set up before the import."""

import uuid
from pathlib import Path

import numpy as np
import pyarrow as pa
from concordance import generated_text
from django.db import transaction

from annotation.models import Campaign, Judgement, Seat
from annotation.planning.creation import create_campaign
from annotation.planning.plans import Plan
from annotation.planning.sampling import Chosen
from annotation.queue import pool
from lexapp.accounts.models import User
from lexapp.corpus.corpus import Corpus
from lexapp.corpus.hits import HITS, SUPPORTS
from lexapp.corpus.links import FORWARD, SYMMETRIC, Links
from lexapp.induction.result import Induction
from lexapp.lexicons.framenet import import_framenet
from lexapp.projects.kinds.frames import FRAMES
from lexapp.projects.kinds.kind import Kind
from lexapp.projects.models import JobState, Membership, Resource, ResourceType, Role, Run
from lexapp.projects.projects import create_project
from lexapp.projects.runs.methods import EASYLEX, PARALLEL

ITEMS_A_FRAME = 100
SUPPORTS_AN_ITEM, HITS_A_SUPPORT = 3, 4
TRANSITIVE = "SUJ:NP,OBJ:NP"
CORPUS_TOKENS = 4_000_000


def generated_run(items: int, annotators: int, kind: Kind = FRAMES) -> Run:
    """Every candidate has enough hits to fill its concordance. A frame has 100 of them, and a verb has one."""
    lead, _ = User.objects.get_or_create(username="lead")
    project = create_project(lead, "Benchmark", kind, "fr")
    for number in range(annotators):
        user, _ = User.objects.get_or_create(username=f"annotator-{number}")
        Membership.objects.create(project=project, user=user, role=Role.ANNOTATOR)
    done = {"project": project, "created_by": lead, "state": JobState.DONE}
    ready = {**done, "confirmed": True}
    run = Run.objects.create(**done, name="Run", method_id=(PARALLEL if kind.has_senses else EASYLEX).id)
    corpus = Resource.objects.create(
        **ready, type=ResourceType.PARALLEL if kind.has_senses else ResourceType.TEXT
    )
    run.input_rows.create(role="corpus", resource=corpus)
    frames = [f"Frame_{row // ITEMS_A_FRAME:05}" if kind.has_senses else TRANSITIVE for row in range(items)]
    if kind.has_senses:
        files = [{"role": "content", "name": "release"}]
        framenet = Resource.objects.create(**ready, type=ResourceType.FRAMENET, name="FrameNet", files=files)
        run.input_rows.create(role="framenet", resource=framenet)
        import_framenet(_framenet_release(set(frames), framenet.release_path), framenet.framenet_folder)
    random = np.random.default_rng(0)
    every = np.arange(CORPUS_TOKENS, dtype=np.int32)
    flags, certain = np.full(CORPUS_TOKENS, FORWARD | SYMMETRIC, np.uint8), np.ones(CORPUS_TOKENS, "f2")
    texts = (generated_text(language, CORPUS_TOKENS, random) for language in ("fr", "en"))
    links = Links(every, every, flags, certain, True)
    (Corpus(*texts, links) if kind.has_senses else Corpus(next(texts))).save(corpus.corpus_folder)
    _induction(frames, random).save(run.result_folder)
    return run


def generated_campaign(run: Run, items: int) -> Campaign:
    groups = run.induction.candidates[run.project.kind.group_field][:items].unique().to_pylist()
    return create_campaign(run.created_by, run, Plan(f"{items} items", Chosen(groups)))


@transaction.atomic
def fill(campaign: Campaign, user: User, seat_number: int, items_left: int) -> None:
    """As if this person had worked through all but the last items, only faster."""
    last = campaign.item_count - items_left
    seats = list(campaign.seats.filter(number=seat_number, position__lt=last, label=""))
    answer = {"annotator": user, "label": "correct"}
    judgements = Judgement.objects.bulk_create(
        (Judgement(item_id=seat.item_id, independent=True, key=uuid.uuid4(), **answer) for seat in seats),
        2000,
    )
    for seat, judgement in zip(seats, judgements, strict=True):
        seat.annotator, seat.due = user, False
        seat.latest = seat.last_independent = judgement
        seat.label = seat.independent_label = judgement.label
    changed = ["annotator", "due", "latest", "last_independent", "label", "independent_label"]
    Seat.objects.bulk_create(seats, 2000, update_conflicts=True, update_fields=changed, unique_fields=["id"])
    campaign.involvements.get_or_create(user=user)
    pool.recount(campaign)


def _framenet_release(frames: set[str], folder: Path) -> Path:
    (folder / "frame").mkdir(parents=True)
    definition = "A sentence of about the length that a definition has in FrameNet. " * 4
    elements = "".join(
        f'<FE name="Role{number}" coreType="Core"><definition>{definition[:120]}</definition></FE>'
        for number in range(4)
    )
    units = "".join(
        f'<lexUnit name="unit{number}.v" POS="V"><lexeme name="unit{number}"/></lexUnit>'
        for number in range(15)
    )
    for name in frames:
        xml = f'<frame name="{name}"><definition>{definition}</definition>{elements}{units}</frame>'
        (folder / "frame" / f"{name}.xml").write_text(xml)
    return folder


def _induction(frames: list[str], random: np.random.Generator) -> Induction:
    items, hits_an_item = len(frames), SUPPORTS_AN_ITEM * HITS_A_SUPPORT
    keywords = random.integers(CORPUS_TOKENS, size=items * hits_an_item, dtype=np.int32)
    nothing = pa.array([[]] * len(keywords))
    linked = pa.ListArray.from_arrays(np.arange(len(keywords) + 1), keywords)
    supports = [
        [
            (f"unit{n}.v", row * hits_an_item + n * HITS_A_SUPPORT, HITS_A_SUPPORT)
            for n in range(SUPPORTS_AN_ITEM)
        ]
        for row in range(items)
    ]
    candidates = {
        "frame": frames,
        "lemma": [f"w{row}" for row in range(items)],
        "pos": ["v"] * items,
        "count": [hits_an_item] * items,
        "score": random.random(items),
        "kept": [True] * items,
        "supports": pa.array(supports, SUPPORTS),
    }
    hits = pa.table([keywords, nothing, nothing, linked], HITS.names).cast(HITS)
    return Induction(pa.table(candidates), hits, {"counts": {}})
