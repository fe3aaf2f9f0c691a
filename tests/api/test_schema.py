import os
from collections.abc import Mapping

import pytest
import schemathesis
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema
from hypothesis import HealthCheck, Phase, given, settings, strategies
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from lexapp.api.schema import openapi_document
from tests.api.scripts import bearer

EXAMPLES = int(os.environ.get("LEXAPP_TEST_EXAMPLES", 4))
"""For each operation and each kind of lexicon."""


def test_the_schema_is_valid_and_made_without_a_warning(client):
    openapi_document.cache_clear()
    GENERATOR_STATS.reset()
    validate_schema(client.get("/api/schema/").json())
    assert not GENERATOR_STATS


def test_the_reference_shows_every_operation_from_our_own_files(live_server, new_page):
    page, requested, complaints = new_page(live_server.url), [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("console", lambda line: complaints.append(line.text))
    page.goto("/api/", wait_until="networkidle")
    assert complaints == []
    assert all(address.startswith(f"{live_server.url}/") for address in requested)
    anchors = set(page.eval_on_selector_all("[id]", "all => all.map(each => each.id)"))
    paths = openapi_document()["paths"].values()
    assert {operation["operationId"] for methods in paths for operation in methods.values()} <= anchors
    assert (
        set(page.eval_on_selector_all("a[href^='#']", "all => all.map(each => each.hash.slice(1))"))
        <= anchors
    )


@pytest.fixture
def real_values(api, gold, annotator):
    """By the name of a parameter or field. Made-up ids would only ever meet a 404."""
    campaign, project, run = gold.campaign, gold.project, gold.campaign.run
    item = campaign.items.first()
    api.post(f"projects/{project.id}/invitations/", role="viewer")
    api.put(f"campaigns/{campaign.id}/judging/", judges=True)
    item.releases.create(annotator=project.memberships.first().user)
    table = f"frame\tlemma\tpos\tAda\tBen\n{item.frame}\t{item.lemma}\t{item.pos}\tcorrect\tpresent\n"
    upload = api.upload(
        f"campaigns/{campaign.id}/imports/", table=SimpleUploadedFile("a.tsv", table.encode())
    )
    report = api.get(f"projects/{project.id}/report/")
    lexicons = list(project.resources.lexicons().values_list("id", flat=True))
    return {
        "project_id": [project.id],
        "user_id": [annotator.id],
        "invitation_id": [project.invitations.get().id],
        "resource_id": list(project.resources.values_list("id", flat=True)),
        "campaign_id": [campaign.id],
        "item_id": [item.id],
        "import_id": [upload["id"]],
        "name": [name for section in report["sections"] for name in section["exhibits"]],
        "row": [0],
        "keyword": [0],
        "listing": ["true_positives", "misses"],
        "page": [1],
        "corpus": [run.corpus_id],
        "lemma": [item.lemma],
        "label": project.kind.label_ids,
        **{key: [run.framenet_id or 1] for key in ["framenet", "resource"]},
        **{key: [run.id] for key in ["run_id", "run", "second_run", "parent"]},
        **{key: [gold.id] for key in ["gold_id", "other_id"]},
        **dict.fromkeys(["against", "reference"], lexicons),
    }


@pytest.fixture
def application():
    """As Django's test client does, this keeps the test's database connection open between requests."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_schemathesis_finds_no_server_error(real_values, lead, application):
    schema = schemathesis.openapi.from_wsgi("/api/schema/", application)
    headers, succeeded = bearer(lead), set()
    operations = [result.ok() for result in schema.get_all_operations()]
    for operation in operations:
        cases = strategies.one_of(operation.as_strategy(mode) for mode in schemathesis.GenerationMode)

        @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
        @given(cases, strategies.randoms(use_true_random=True))
        def send(case, random):
            for part in (case.path_parameters, case.query, case.body):
                put_in(real_values, part, random)
            # Undone, so that a deletion leaves the project to the next request.
            with transaction.atomic():
                response = case.call(headers=headers)
                transaction.set_rollback(True)
            checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
            case.validate_response(response, checks=checks)
            if response.status_code < 300:
                succeeded.add(case.operation.label)

        send()
    print(len(succeeded), len(operations), {each.label for each in operations} - succeeded)
    assert len(succeeded) > len(operations) / 2


def put_in(real_values, part, random):
    if isinstance(part, Mapping):
        for name in list(part):
            put_in(real_values, part[name], random)
            if name in real_values and random.random() < 0.9:
                part[name] = random.choice(real_values[name])
