from django.urls import path

from evaluation.views import frame_mapping, reports

_REPORTS = "projects/<int:project_id>/reports/"

urlpatterns = [
    path(_REPORTS, reports.section, name="reports"),
    path(_REPORTS + "follow-up/", reports.follow_up, name="report_follow_up"),
    path(_REPORTS + "methods.txt", reports.methods, name="report_methods"),
    path(_REPORTS + "images/<slug:name>.svg", reports.image, name="report_image"),
    path(_REPORTS + "parts/<slug:name>/", reports.slow_exhibit, name="report_part"),
    path(_REPORTS + "<slug:section_id>/", reports.section, name="report_section"),
    path(_REPORTS + "<slug:name>.<slug:ending>", reports.exhibit_file, name="report_download"),
    path(_REPORTS + "<slug:name>/<str:row_id>/<slug:listing_id>/", reports.entries, name="report_entries"),
    path("projects/<int:project_id>/frame-names/", frame_mapping.edit, name="frame_mapping"),
]
