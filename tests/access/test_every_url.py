"""Every URL, as every kind of visitor."""

import random
import re
from dataclasses import replace
from html import unescape
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

import pyarrow as pa
import pytest
from django.db import connection
from django.db.models import F
from django.urls import Resolver404, URLResolver, get_resolver, resolve, reverse

from annotation.adjudication.decisions import add_remark, decide
from annotation.models import Item, ItemOrigin
from annotation.queue.judging import Answer, set_pin, submit
from lexapp.entries.articles import illustrated
from lexapp.entries.models import LexiconEntry
from lexapp.projects.models import Run
from tests.access.markup import let_through, shown_as_text
from tests.access.rules import ADMINISTRATORS, ENDPOINTS, MEMBERS, RULES

# Looking is recorded, since it ends a judge's independence.
WRITE = re.compile(
    r'(INSERT|UPDATE|DELETE)(?! INTO entries_look|.*"(annotation_involvement|projects_(run|gold)visit'
    r'|api_token" SET "last_used|django_session)")'
)
SERVED = {200, 201, 202, 204, 302}
BOTH_KINDS = pytest.mark.parametrize("kind", ["frame", "valency"])


def routes(resolver=None, prefix=""):
    """The parameters of each URL, by its name."""
    found = {}
    for each in (resolver or get_resolver()).url_patterns:
        if isinstance(each, URLResolver):
            found |= routes(each, f"{prefix}{each.namespace}:" if each.namespace else prefix)
        else:
            name = f"{prefix}{each.name}"
            assert name not in found, f"two URLs are named {name}"
            found[name] = list(each.pattern.regex.groupindex)
    return found


def links_on(url, response):
    targets = re.findall(r'\b(?:href|src|hx-get)="([^"#]*)', response.body.decode(errors="replace"))
    for link in (urljoin(url, unescape(target)) for target in targets):
        try:
            yield resolve(urlsplit(link).path), link
        except Resolver404:
            continue


def urls(lab, **arguments):
    """One real address for each route. Those of a report's tables and figures are read off its pages."""
    found = {}
    for name, parameters in routes().items():
        values = {**lab.arguments, **arguments} | ({"token": lab.tokens[name]} if name in lab.tokens else {})
        if set(parameters) <= set(values):
            found[name] = reverse(name, kwargs={parameter: values[parameter] for parameter in parameters})
    project = lab.blind.project_id
    for name in ("report_part", "api_exhibit"):
        found[name] = reverse(name, args=[project, "default"])
    found["api_exhibit_download"] = reverse("api_exhibit_download", args=[project, "default", "tsv"])
    found["api_exhibit_entries"] = found["api_exhibit"] + "entries/"
    found["api_concordance"] += "?lemma=versprechen"
    entry = LexiconEntry.objects.get(id=lab.arguments["entry_id"])
    found["lexicon_word"] += f"?{urlencode({'lemma': entry.lemma})}"
    found["lexicon_frame"] += f"?{urlencode({'name': entry.frame})}"
    found["api_lexicon_frame"] += f"?{urlencode({'frame': entry.frame})}"
    found["api_frame_roles"] += f"?{urlencode({'frame': entry.frame})}"
    for run, hit in illustrated(entry.project, LexiconEntry.objects.filter(id=entry.id))[0].lines[:1]:
        for name in ("entry_roles", "api_entry_roles"):
            found[name] = reverse(name, args=[entry.id, run.id, hit.keyword])
    pages = [found["reports"]]
    for page in pages:
        if set(found) == set(routes()):
            break
        for match, link in links_on(page, lab.ask("lead", "get", page)):
            found.setdefault(match.view_name, link)
            if match.view_name == "report_section" and link not in pages:
                pages.append(link)
    place = resolve(urlsplit(found["report_entries"]).path).kwargs
    query = {"row": place["row_id"], "listing": place["listing_id"]}
    found["api_exhibit_entries"] = reverse("api_exhibit_entries", args=[project, place["name"]], query=query)
    return found


def refusal(who, name):
    if name == "api_unknown":
        return 404
    if who == "anonymous":
        return 401 if name in ENDPOINTS else "sign in"
    if RULES[name].change == ADMINISTRATORS:
        return 403
    # An outsider does not learn that the project exists, nor anyone of another's token.
    return 403 if who in MEMBERS and name != "api_token_revoke" else 404


def outcome(lab, who, method, name, url):
    """The status, and whether the request wrote to the database."""
    sent = (
        {"data": "{}", "content_type": "application/json"}
        if name in ENDPOINTS
        else {"data": RULES[name].sent}
    )
    if name in ("api_resources", "api_imports"):
        sent = {}
    statements = []

    def note(execute, statement, *rest):
        statements.append(statement)
        return execute(statement, *rest)

    with connection.execute_wrapper(note):
        response = lab.ask(who, method, url, **({} if method == "get" else sent))
    to_sign_in = response.get("Location", "").startswith(f"{reverse('login')}?")
    return "sign in" if to_sign_in else response.status_code, any(map(WRITE.match, statements))


def faults_of(lab, who, name, url):
    rule, refused = RULES[name], refusal(who, name)
    changing = ["post", "put", "patch", "delete"] if name in ENDPOINTS else ["post"]
    for methods, allowed, served in [(["get"], rule.read, SERVED), (changing, rule.change, {*SERVED, 400})]:
        found = {method: outcome(lab, who, method, name, url) for method in methods}
        statuses = {status for status, _ in found.values()}
        if who in allowed:
            right = statuses & served and statuses <= {*served, 405}
        else:
            # A page that changes nothing may answer a POST as it does a GET.
            harmless = SERVED if not allowed and who in rule.read else ()
            right = statuses <= {refused, 405, *harmless} and not any(wrote for _, wrote in found.values())
        if not right:
            yield f"{who} at {name}, {url}: {found}"


def test_every_url_has_a_rule():
    assert set(routes()) == set(RULES)


def test_each_visitor_gets_what_the_rules_allow_and_no_more(new_lab):
    lab = new_lab("frame")
    addresses, open_item = urls(lab), lab.discussed.items.first()
    for name in ("case", "next_case", "case_pin", "remark", "api_case", "api_decide", "api_remarks"):
        addresses[name] = reverse(name, args=[lab.discussed.id, open_item.id])
    assert set(addresses) == set(RULES)
    faults = [
        fault
        for name, url in addresses.items()
        for who in lab.clients
        for fault in faults_of(lab, who, name, url)
    ]
    assert not faults, "\n".join(faults)


def everything_seen(lab, who, addresses):
    volatile = r"[0-9a-f-]{36}|[A-Za-z0-9]{64}"  # An answer's key, and the CSRF token.
    responses = {url: lab.ask(who, "get", url) for url in addresses}
    return {
        url: (each.status_code, re.sub(volatile, "", each.body.decode())) for url, each in responses.items()
    }


def with_other_verdicts(induction):
    table, chance = induction.candidates, random.Random(1)
    for number, field in enumerate(table.schema):
        if pa.types.is_boolean(field.type):
            table = table.set_column(number, field, [[not value for value in table[number].to_pylist()]])
        elif pa.types.is_floating(field.type):
            table = table.set_column(
                number, field, pa.array([chance.random() for _ in table[number]], field.type)
            )
    return replace(induction, candidates=table)


@BOTH_KINDS
def test_nothing_that_an_annotator_sees_depends_on_labels_scores_or_references(
    new_lab, kind, lead, second_annotator, monkeypatch
):
    lab = new_lab(kind)
    campaign, addresses = lab.blind, set(urls(lab).values())
    for page in list(addresses):
        response = lab.ask("annotator", "get", page)
        addresses |= {
            link for match, link in links_on(page, response) if "annotator" in RULES[match.view_name].read
        }
    addresses = {
        url
        for url in addresses
        if not url.startswith(lab.discussed.get_absolute_url()) and ".xlsx" not in url
    }
    queue = reverse("adjudication", args=[campaign.id])
    before, before_for_lead = (
        everything_seen(lab, "annotator", addresses),
        everything_seen(lab, "lead", [queue]),
    )

    accepting, rejecting = campaign.project.kind.label_ids[:2]
    for item in campaign.items.all():
        submit(second_annotator, item, Answer(rejecting, unsure=True, comment="a colleague's comment"))
        set_pin(second_annotator, item, 3, True)
    ruled_on = Item.objects.get(id=lab.arguments["item_id"])
    decide(lead, ruled_on, accepting)
    add_remark(lead, ruled_on, "the lead's remark")
    campaign.items.update(origin=ItemOrigin.REFERENCE, stratum=F("lemma"))
    changed = with_other_verdicts(campaign.run.induction)
    monkeypatch.setattr(Run, "induction", changed)
    for reference in campaign.project.resources.lexicons():
        reference.lexicon_path.unlink()

    after = everything_seen(lab, "annotator", addresses)
    assert [url for url in addresses if after[url] != before[url]] == []
    assert everything_seen(lab, "lead", [queue]) != before_for_lead


@BOTH_KINDS
def test_markup_never_comes_out_unescaped_and_no_link_is_broken(new_lab, kind):
    lab, visited, shown, faults = new_lab(kind), set(), set(), []
    remarked = lab.discussed.items.filter(remarks__isnull=False).get()
    starts = [*urls(lab).values(), *urls(lab, campaign_id=lab.discussed.id, item_id=remarked.id).values()]
    pending = [
        (who, url, False) for who in ("lead", "annotator", "administrator") for url in dict.fromkeys(starts)
    ]
    for who, url, linked in pending:
        match = resolve(urlsplit(url).path)
        section = match.kwargs.get("section_id")
        visit = (
            who,
            match.view_name,
            section,
            match.kwargs.get("campaign_id"),
            *sorted(parse_qs(urlsplit(url).query)),
        )
        if visit in visited or (not linked and who not in RULES[match.view_name].read):
            continue
        visited.add(visit)
        response = lab.ask(who, "get", url)
        if response.status_code >= (400 if linked else 500):
            faults.append(f"{who} {url}: {response.status_code}, by a link on {linked}")
        if re.search("html|svg", response.get("Content-Type", "")):
            assert "default-src 'self'" in response["Content-Security-Policy"]
            page = response.body.decode()
            faults += [f"{who} {url}: markup from the {source}" for source in let_through(page)]
            shown |= shown_as_text(page)
            pending += [(who, link, url) for _, link in links_on(url, response)]
    assert not faults, "\n".join(faults)
    sources = "word lemma person project run resource campaign guidelines comment remark note file"
    sources += " title author licence reason definition usage"
    assert shown >= {*sources.split(), *["frame"] * (kind == "frame")}
