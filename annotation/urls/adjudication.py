from django.urls import path

from annotation.views import adjudication, judgement_import

_QUEUE = "campaigns/<int:campaign_id>/adjudication/"
_IMPORT = "campaigns/<int:campaign_id>/import/"

urlpatterns = [
    path(_QUEUE, adjudication.queue, name="adjudication"),
    path(f"{_QUEUE}act/", adjudication.act, name="adjudication_act"),
    path(f"{_QUEUE}<int:item_id>/", adjudication.case, name="case"),
    path(f"{_QUEUE}<int:item_id>/next/", adjudication.next_case, name="next_case"),
    path(f"{_QUEUE}<int:item_id>/remarks/", adjudication.remark, name="remark"),
    path(f"{_QUEUE}<int:item_id>/pins/", adjudication.pin, name="case_pin"),
    path("projects/<int:project_id>/campaigns/import/", judgement_import.new_campaign, name="table_campaign"),
    path(_IMPORT, judgement_import.upload, name="judgement_import"),
    path(f"{_IMPORT}<int:import_id>/", judgement_import.preview, name="judgement_import_preview"),
]
