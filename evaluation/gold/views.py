from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from annotation.access import campaign_for
from annotation.adjudication.ways import ReleaseList, just_decided, search_words
from annotation.models import ItemOrigin
from annotation.visibility import sight
from evaluation.gold.draft import preview_release
from evaluation.gold.export import framenet_file, table_file
from evaluation.gold.marks import MarkedSentence, marked_evidence
from evaluation.gold.reading import (
    ACCEPTED,
    LISTS,
    Attested,
    attested,
    compare_versions,
    gold_for,
    linked,
    listed_entries,
    summary,
    versions_for,
)
from evaluation.gold.release import start_release
from lexapp.accounts.visitors import user_of
from lexapp.files.export import TABLE_FORMATS
from lexapp.lexicons.typed import COMMENT_CHARACTERS
from lexapp.pages.rendering import PAGE_ROWS, errors_on, page_of
from lexapp.projects.access import LEADS, READERS, project_for
from lexapp.projects.jobs.polling import follow


class ReleaseForm(forms.Form):
    note = forms.CharField(
        required=False,
        max_length=COMMENT_CHARACTERS,
        widget=forms.Textarea({"rows": 2}),
        help_text="What is new in this version. Neither it nor the entries can be changed afterwards.",
    )


@require_http_methods(["GET", "HEAD", "POST"])
def release_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user = user_of(request)
    campaign = campaign_for(user, campaign_id, LEADS)
    form = ReleaseForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with errors_on(form):
            return follow(request, start_release(user, campaign, form.cleaned_data["note"]))
    preview = preview_release(user, campaign)
    context = {
        "campaign": campaign,
        "project": campaign.project,
        "form": form,
        "preview": preview,
        "page": page_of(request, preview.unsettled),
        "last": campaign.gold_standards.first(),
        "way": ReleaseList(campaign, campaign.id),
        "just_decided": just_decided(request, sight(user, campaign)),
    }
    return render(request, "gold/release.html", context)


@require_safe
def versions(request: HttpRequest, project_id: int) -> HttpResponse:
    project = project_for(user_of(request), project_id, READERS)
    context = {
        "project": project,
        "versions": project.gold_standards.select_related("campaign", "reference", "resource__created_by"),
        "campaigns": project.campaigns.ready(),
    }
    return render(request, "gold/versions.html", context)


@require_safe
def version(request: HttpRequest, gold_id: int) -> HttpResponse:
    gold = gold_for(user_of(request), gold_id)
    shown = request.GET.get("show", "")
    shown = shown if shown in LISTS else ACCEPTED
    entries = listed_entries(gold, shown, search_words(request), request.GET.get("origin", ""))
    page = page_of(request, range(len(entries)))
    found = linked(
        user_of(request), gold, attested(gold, entries.slice((page.number - 1) * PAGE_ROWS, PAGE_ROWS))
    )
    context = {
        "project": gold.project,
        "gold": gold,
        "summary": summary(gold),
        "shown": shown,
        "page": page,
        "entries": list(map(_row, found, marked_evidence(gold, found))),
        "others": gold.project.gold_standards.exclude(id=gold.id),
        "formats": TABLE_FORMATS,
    }
    return render(request, "gold/version.html", context)


def _row(found: Attested, sentences: list[MarkedSentence]) -> dict[str, object]:
    entry, items = found.entry, found.items
    shows_votes = entry.change or not sentences
    return entry._asdict() | {
        "id": found.id,
        "sentences": sentences,
        "judged": bool(items),
        "rejected_as": items[0].label if items and not entry.accepted else "",
        "proposed": bool(items) and items[0].item_origin == ItemOrigin.PROPOSED,
        "corrected": [item for item in items if item.is_corrected],
        "other_frames": [item.frame for item in items if item.frame != entry.frame],
        "notes": [
            *(
                f"The annotators said: {', '.join(item.votes)}."
                for item in items
                if shows_votes and item.votes
            ),
            *(f"Comment: {comment}" for comment in found.comments),
        ],
    }


@require_safe
def comparison(request: HttpRequest, gold_id: int, other_id: int) -> HttpResponse:
    before, after = versions_for(user_of(request), gold_id, other_id)
    found = compare_versions(before, after)
    lists = {"added": found.added, "removed": found.removed, "others": found.others}
    shown = request.GET.get("show", "")
    shown = shown if shown in lists else next((name for name in lists if lists[name]), "added")
    context = {
        "project": after.project,
        "before": before,
        "after": after,
        "found": found,
        "shown": shown,
        "page": page_of(request, lists[shown]),
    }
    return render(request, "gold/comparison.html", context)


@require_safe
def download_table(request: HttpRequest, gold_id: int, table: str, ending: str) -> HttpResponseBase:
    return table_file(gold_for(user_of(request), gold_id), table, ending)


@require_safe
def download_framenet(request: HttpRequest, gold_id: int) -> HttpResponseBase:
    return framenet_file(gold_for(user_of(request), gold_id))
