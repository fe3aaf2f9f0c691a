from django.urls import path

from lexapp.overview.lexicon import editing_views, edition_views, views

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
    path("projects/<int:project_id>/editions/", edition_views.editions, name="editions"),
    path("editions/<int:edition_id>/", edition_views.edition_page, name="edition"),
    path(
        "editions/<int:edition_id>/<slug:file>.<slug:ending>", edition_views.download, name="edition_download"
    ),
]
