from typing import Any

from django.http import HttpResponseBase
from rest_framework import serializers

from annotation.access import campaign_for
from annotation.adjudication.cases import Case, cases
from annotation.models import Campaign
from evaluation.agreement.export import item_download
from evaluation.agreement.figures import AgreementReport, ItemSelection, agreement_report, selected_items
from evaluation.agreement.ratings import Ratings, ratings
from lexapp.accounts.models import User
from lexapp.api.endpoint import TABLE_TYPES, Endpoint, PageQuery, operation
from lexapp.api.endpoints.adjudication import CaseSerializer
from lexapp.api.endpoints.judgements import Anonymity
from lexapp.api.inputs import Input, Whole, flag, round_choice, text
from lexapp.api.shapes import shape
from lexapp.pages.rendering import table_download
from lexapp.projects.access import READERS
from lexapp.projects.kinds import LABELS


class Scope(Input):
    round = round_choice()
    blind = flag("Leave out those who had seen the run's scores.")


class ItemTableQuery(Scope, Anonymity):
    pass


class ItemQuery(PageQuery, Scope):
    first = Whole(required=False, help_text="Items that the user of this id judged.")
    first_label = serializers.ChoiceField(
        list(LABELS), required=False, help_text="Given by `first`, or anyone."
    )
    second = Whole(required=False)
    second_label = serializers.ChoiceField(list(LABELS), required=False)
    group = text("A frame or verb.")
    stratum = text("A band or cell.")
    period = text("A day, or a week's Monday.")
    left_out = flag("The items that did not enter the figures, in place of those that did.")


class Agreement(Endpoint):
    @operation(shape(AgreementReport), query=Scope, name="get_agreement")
    def get(self, campaign_id: int) -> AgreementReport:
        """Every figure of the agreement dashboard, with its 95% interval.

        For leads and viewers. Only independent judgements count."""
        return agreement_report(
            _ratings(self.user, campaign_for(self.user, campaign_id, READERS), self.query)
        )


class AgreementItems(Endpoint):
    @operation(CaseSerializer, query=ItemQuery, name="list_agreement_items")
    def get(self, campaign_id: int) -> list[Case]:
        """The items behind a figure.

        For leads and viewers."""
        campaign = campaign_for(self.user, campaign_id, READERS)
        counted = _ratings(self.user, campaign, self.query)
        wanted = {name: value for name, value in self.query.items() if name not in Scope().fields}
        return cases(counted.seen, self.page(selected_items(counted, ItemSelection(**wanted))))


class AgreementExport(Endpoint):
    @operation(query=ItemTableQuery, files=TABLE_TYPES, name="export_agreement_items")
    def get(self, campaign_id: int, ending: str) -> HttpResponseBase:
        """Download a row for each item, with a column for each annotator.

        For leads and viewers."""
        campaign = campaign_for(self.user, campaign_id, READERS)
        title, table = item_download(_ratings(self.user, campaign, self.query), self.query["anonymised"])
        return table_download(title, ending, *table)


def _ratings(user: User, campaign: Campaign, scope: dict[str, Any]) -> Ratings:
    counted = ratings(user, campaign, scope.get("round", campaign.round))
    return counted.without(counted.score_visitors) if scope["blind"] else counted
