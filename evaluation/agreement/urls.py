from django.urls import path

from evaluation.agreement import views

_AGREEMENT = "campaigns/<int:campaign_id>/agreement/"

urlpatterns = [
    path(_AGREEMENT, views.dashboard, name="agreement"),
    path(f"{_AGREEMENT}items/", views.items, name="agreement_items"),
    path(f"{_AGREEMENT}download/", views.download, name="agreement_download"),
]
