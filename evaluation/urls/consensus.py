from django.urls import path

from evaluation.views import agreement, gold

_AGREEMENT = "campaigns/<int:campaign_id>/agreement/"

urlpatterns = [
    path(_AGREEMENT, agreement.dashboard, name="agreement"),
    path(f"{_AGREEMENT}items/", agreement.items, name="agreement_items"),
    path(f"{_AGREEMENT}download/", agreement.download, name="agreement_download"),
    path("campaigns/<int:campaign_id>/release/", gold.release_page, name="gold_release"),
    path("projects/<int:project_id>/gold/", gold.versions, name="gold_standards"),
    path("gold/<int:gold_id>/", gold.version, name="gold"),
    path("gold/<int:gold_id>/against/<int:other_id>/", gold.comparison, name="gold_comparison"),
    path("gold/<int:gold_id>/framenet.zip", gold.download_framenet, name="gold_framenet"),
    path("gold/<int:gold_id>/<slug:table>.<slug:ending>", gold.download_table, name="gold_download"),
]
