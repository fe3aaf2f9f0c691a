from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from lexapp.api.schema import openapi_document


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
