from django.urls import path

from annotation.imports import views

_IMPORT = "campaigns/<int:campaign_id>/import/"

urlpatterns = [
    path("projects/<int:project_id>/campaigns/import/", views.new_campaign, name="table_campaign"),
    path(_IMPORT, views.upload, name="judgement_import"),
    path(f"{_IMPORT}<int:import_id>/", views.preview, name="judgement_import_preview"),
]
