import os
from collections import Counter, defaultdict
from collections.abc import Mapping
from random import Random

import pytest
import schemathesis
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings, strategies
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.api.scripts import bearer

EXAMPLES = int(os.environ.get("LEXAPP_TEST_EXAMPLES", 3))
"""For each operation. Each is sent to a project of either kind."""
_PARTS = ("path_parameters", "query", "body")
_CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


def real_values(api, gold, annotator):
    """By the name of a parameter or field. Made-up ids would only ever meet a 404."""
    campaign, project, run = gold.campaign, gold.project, gold.campaign.run
    item = campaign.items.first()
    api.post(f"projects/{project.id}/invitations/", role="viewer")
    api.put(f"campaigns/{campaign.id}/judging/", judges=True)
    item.returned_claims.create(annotator=project.memberships.first().user)
    table = f"frame\tlemma\tpos\tAda\tBen\n{item.frame}\t{item.lemma}\t{item.pos}\tcorrect\tpresent\n"
    upload = api.upload(
        f"campaigns/{campaign.id}/imports/", table=SimpleUploadedFile("a.tsv", table.encode())
    )
    report = api.get(f"projects/{project.id}/report/")
    lexicons = list(project.resources.lexicons().values_list("id", flat=True))
    entries = [each["id"] for each in api.rows(f"projects/{project.id}/lexicon/")]
    edition = api.post(
        f"projects/{project.id}/editions/", title="T", authors=["A"], licence="MIT", version="1"
    )
    return {
        **dict.fromkeys(["entry_id", "into"], entries),
        "edition_id": [edition["id"]],
        "file": ["lexicon"],
        "project_id": [project.id],
        "user_id": [annotator.id],
        "invitation_id": [project.invitations.get().id],
        "resource_id": list(project.resources.values_list("id", flat=True)),
        "campaign_id": [campaign.id],
        "item_id": [item.id],
        "import_id": [upload["id"]],
        "name": [name for section in report["sections"] for name in section["exhibits"]],
        "row": [0, "default"],
        "language": ["de"],
        "method": [method.id for method in project.kind.methods],
        "frame": [item.frame],
        "pos": [item.pos],
        "keyword": [0],
        "listing": ["true_positives", "misses"],
        "page": [1],
        "corpus": [run.corpus.id],
        "lemma": [item.lemma],
        "label": project.kind.label_ids,
        **{key: [run.framenet.id if run.framenet else 1] for key in ["framenet", "resource"]},
        **{key: [run.id] for key in ["run_id", "run", "second_run", "parent"]},
        **{key: [gold.id] for key in ["gold_id", "other_id"]},
        **dict.fromkeys(["against", "reference"], lexicons),
    }


@pytest.fixture
def projects(api, released, frame_run, valency_run, annotator):
    return [real_values(api, released(run), annotator) for run in (frame_run, valency_run)]


@pytest.fixture
def application(projects):
    """As Django's test client does, this keeps the test's database connection open between requests."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def with_some(values, part, random):
    if not isinstance(part, Mapping):
        return part
    return {
        name: random.choice(values[name])
        if name in values and random.random() < 0.9
        else with_some(values, made_up, random)
        for name, made_up in part.items()
    }


def test_schemathesis_finds_no_server_error(projects, application, lead):
    schema = schemathesis.openapi.from_wsgi("/api/schema/", application)
    operations = [result.ok() for result in schema.get_all_operations()]
    headers, random, statuses = bearer(lead), Random(1), defaultdict(Counter)

    def send(case, values):
        parts = {name: with_some(values, getattr(case, name), random) for name in _PARTS}
        real = case.operation.Case(**parts, media_type=case.media_type)
        # Undone, so that a deletion leaves the project to the next request.
        with transaction.atomic():
            response = real.call(headers=headers)
            transaction.set_rollback(True)
        real.validate_response(response, checks=_CHECKS)
        statuses[case.operation.label][response.status_code] += 1

    for operation in operations:
        has_input = operation.body or operation.query
        modes = list(GenerationMode) if has_input else [GenerationMode.POSITIVE]

        @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
        @given(strategies.one_of(map(operation.as_strategy, modes)))
        def send_to_both(case):
            for values in projects:
                send(case, values)

        send_to_both()
    assert len(statuses) == len(operations)
    assert sum(min(found) < 300 for found in statuses.values()) > 0.75 * len(operations)
