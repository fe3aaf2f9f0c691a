"""A project at every stage at once, in which each text that a person or a file supplies holds markup."""

import re
import shutil
from copy import deepcopy
from dataclasses import dataclass
from html import escape

import pytest
from django.db import transaction
from django.test import Client

from annotation.adjudication.decisions import add_remark, decide
from annotation.imports.importing import upload_judgements
from annotation.models import Campaign
from annotation.planning.campaigns import open_discussion
from annotation.planning.sampling import RandomGroups
from annotation.queue.judging import Answer, set_pin, submit
from annotation.queue.turns import next_item
from evaluation.gold.release import release
from lexapp.accounts import links
from lexapp.accounts.models import LinkPurpose, User
from lexapp.api.models import Token
from lexapp.entries.editing import edit_entry
from lexapp.entries.editions import publish
from lexapp.entries.roles.starting import start_patterns
from lexapp.overview import sample
from lexapp.progress import no_progress
from lexapp.projects.members.invitations import invite
from lexapp.projects.models import Download, ResourceType, Role, runs
from tests.access.markup import marked
from tests.api.scripts import bearer
from tests.campaigns import judge, start_campaign


@dataclass
class Lab:
    clients: dict[str, Client]
    blind: Campaign
    discussed: Campaign
    arguments: dict
    """A value for each parameter of a URL."""
    tokens: dict[str, str]

    def ask(self, who, method, url, **options):
        """The response, read whole. Whatever the request changed is undone."""
        client = self.clients[who]
        cookies = deepcopy(client.cookies)
        with transaction.atomic():
            response = getattr(client, method)(url, **options)
            response.body = b"".join(response)
            transaction.set_rollback(True)
        client.cookies = cookies
        return response


@pytest.fixture
def marked_sample(tmp_path, monkeypatch):
    folder = shutil.copytree(sample.SAMPLE, tmp_path / "sample")
    for path in folder.glob("corpus/*.conllu"):
        text = re.sub(
            r"(?m)^(\d+\t[^\t]+)(\t[^\t]+\t(?:VERB|NOUN))", rf"\1{marked('word')}\2", path.read_text()
        )
        if path.stem != "en":
            text = re.sub(r"(?m)^(\d+\t[^\t]+\t[^\t]*[ms][^\t]*)(\tVERB)", rf"\1{marked('lemma')}\2", text)
        path.write_text(text)
    for path in folder.glob("framenet/frame/*.xml"):
        path.write_text(
            path.read_text().replace("def-root&gt;", f"def-root&gt;{escape(escape(marked('frame')))}", 1)
        )
    monkeypatch.setattr(sample, "SAMPLE", folder)


@pytest.fixture
def new_lab(marked_sample, request, lead, annotator, second_annotator, viewer, outsider):
    def build(kind):
        run = request.getfixturevalue(f"{kind}_run")
        project, administrator = run.project, User.objects.create_superuser("administrator")
        discussed, golds = _discussed_campaign(lead, run, annotator, second_annotator)
        blind = _blind_campaign(lead, run, annotator, second_annotator)
        entry = _edited_entry(lead, project, blind)
        if kind == "frame":
            start_patterns(lead, project, wait_with=no_progress)
        edition = publish(lead, project, marked("title"), [marked("author")], marked("licence"), "1")
        User.objects.update(name=marked("person"))
        for rows, source in [
            (type(project).objects, "project"),
            (project.runs, "run"),
            (project.resources, "resource"),
            (project.campaigns, "campaign"),
        ]:
            rows.update(name=marked(source))
        runs._inputs_of_finished.cache_clear()  # Only this test renames resources.
        for each in (project, run, blind, discussed):
            each.refresh_from_db()
        paths = {purpose.value: links.issue(purpose, second_annotator) for purpose in LinkPurpose}
        paths["invitation"] = invite(lead, project, Role.VIEWER)
        item = blind.seats.filter(annotator=annotator).exclude(label="").first().item
        item.returned_claims.create(annotator=lead)  # The lead had it once too, and so may open it.
        table = f"frame,lemma,{marked('column')}\n{item.frame},{marked('cell')},{marked('label')}\n"
        arguments = {
            "project_id": project.id,
            "run_id": run.id,
            "resource_id": project.resources.exclude(type=ResourceType.GOLD).first().id,
            "campaign_id": blind.id,
            "item_id": item.id,
            "gold_id": golds[0].id,
            "other_id": golds[1].id,
            "user_id": second_annotator.id,
            "invitation_id": project.invitations.get().id,
            "download_id": Download.objects.create(package="framenet", created_by=administrator).id,
            "import_id": upload_judgements(lead, blind, f"{marked('file')}.csv", [table.encode()]).id,
            "resource_type": "reference",
            "row": item.candidate_row or 0,
            "keyword": 2,
            "token": 2,
            "ending": "tsv",
            "table": "items",
            "address": "nothing",
            "entry_id": entry.id,
            "edition_id": edition.id,
            "file": "lexicon",
            "write_id": project.long_writes.create(created_by=lead, title=marked("campaign")).id,
        }
        people = [lead, annotator, viewer, outsider, administrator]
        clients = {"anonymous": Client()}
        for user in people:
            clients[user.username] = Client(raise_request_exception=False, headers=bearer(user))
            clients[user.username].force_login(user)
        arguments["token_id"] = Token.objects.get(user=lead).id
        tokens = {name: path.split("/")[2] for name, path in paths.items()}
        return Lab(clients, blind, discussed, arguments, tokens)

    return build


def _discussed_campaign(lead, run, annotator, colleague):
    campaign = start_campaign(
        lead, run, RandomGroups(3), guidelines=f"[a](javascript:a) {marked('guidelines')}"
    )
    accepting, rejecting = run.project.kind.label_ids[:2]
    first = next_item(annotator, campaign)
    first.lemma += marked("lemma")
    first.save()
    submit(annotator, first, Answer(rejecting, comment=marked("comment")))
    judge(annotator, campaign)
    judge(colleague, campaign)
    open_discussion(lead, campaign)
    add_remark(annotator, first, marked("remark"))
    golds = []
    for label in (accepting, rejecting):
        decide(lead, first, label)
        golds.append(release(lead, campaign, marked("note")))
    return campaign, golds


def _edited_entry(lead, project, blind):
    entry = project.entries.filter(status="accepted").exclude(lemma__in=blind.items.values("lemma")).first()
    edit_entry(
        lead, entry, entry.revision, marked("reason"), definition=marked("definition"), note=marked("usage")
    )
    return entry


def _blind_campaign(lead, run, annotator, colleague):
    campaign = start_campaign(lead, run, RandomGroups(3), seed=2, afresh=True)
    judge(colleague, campaign)
    item = judge(annotator, campaign, limit=2)[0]
    set_pin(annotator, item, 2, True)
    next_item(annotator, campaign)
    return campaign
