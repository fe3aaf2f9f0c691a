from django.urls import path

from lexapp.overview.lexicon import editing_views, edition_views, role_views, views

_LEXICON = "projects/<int:project_id>/lexicon"
_ENTRY = "entries/<int:entry_id>"

urlpatterns = [
    path(f"{_LEXICON}/", views.entry_list, name="lexicon"),
    path(f"{_LEXICON}.<slug:ending>", views.download, name="lexicon_download"),
    path(f"{_LEXICON}/word/", views.word, name="lexicon_word"),
    path(f"{_LEXICON}/frame/", views.frame, name="lexicon_frame"),
    path(f"{_LEXICON}/coverage/", views.coverage_list, name="coverage"),
    path(f"{_LEXICON}/harvest/", views.harvest, name="harvest"),
    path(f"{_LEXICON}/new/", editing_views.add, name="entry_new"),
    path(f"{_ENTRY}/", views.entry_page, name="entry"),
    path(f"{_ENTRY}/edit/", editing_views.edit, name="entry_edit"),
    path(f"{_ENTRY}/act/", editing_views.act, name="entry_act"),
    path(f"{_ENTRY}/examples/<int:run_id>/", editing_views.example, name="entry_example"),
    path(f"{_LEXICON}/patterns/", role_views.patterns, name="patterns"),
    path(f"{_ENTRY}/lines/", role_views.lines, name="entry_lines"),
    path(f"{_ENTRY}/patterns/", role_views.verdict, name="entry_pattern"),
    path(f"{_ENTRY}/roles/<int:run_id>/<int:keyword>/", role_views.correct, name="entry_roles"),
    path("projects/<int:project_id>/editions/", edition_views.editions, name="editions"),
    path("editions/<int:edition_id>/", edition_views.edition_page, name="edition"),
    path(
        "editions/<int:edition_id>/<slug:file>.<slug:ending>", edition_views.download, name="edition_download"
    ),
]
