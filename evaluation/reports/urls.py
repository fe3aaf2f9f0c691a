from django.urls import path

from evaluation.reports import views
from evaluation.reports.frames.views import edit_mapping

_REPORTS = "projects/<int:project_id>/reports/"

urlpatterns = [
    path(_REPORTS, views.section, name="reports"),
    path(_REPORTS + "follow-up/", views.follow_up, name="report_follow_up"),
    path(_REPORTS + "methods.txt", views.methods, name="report_methods"),
    path(_REPORTS + "images/<slug:name>.svg", views.image, name="report_image"),
    path(_REPORTS + "parts/<slug:name>/", views.slow_exhibit, name="report_part"),
    path(_REPORTS + "<slug:section_id>/", views.section, name="report_section"),
    path(_REPORTS + "<slug:name>.<slug:ending>", views.exhibit_file, name="report_download"),
    path(_REPORTS + "<slug:name>/<str:row_id>/<slug:listing_id>/", views.entries, name="report_entries"),
    path("projects/<int:project_id>/frame-names/", edit_mapping, name="frame_mapping"),
]
