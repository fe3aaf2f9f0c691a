from django.urls import path

from lexapp.projects.jobs import write_views

urlpatterns = [path("changes/<int:write_id>/", write_views.write_page, name="long_write")]
