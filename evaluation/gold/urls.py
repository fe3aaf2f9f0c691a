from django.urls import path

from evaluation.gold import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/release/", views.release_page, name="gold_release"),
    path("projects/<int:project_id>/gold/", views.versions, name="gold_standards"),
    path("gold/<int:gold_id>/", views.version, name="gold"),
    path("gold/<int:gold_id>/against/<int:other_id>/", views.comparison, name="gold_comparison"),
    path("gold/<int:gold_id>/framenet.zip", views.download_framenet, name="gold_framenet"),
    path("gold/<int:gold_id>/<slug:table>.<slug:ending>", views.download_table, name="gold_download"),
]
