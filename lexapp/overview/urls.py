from django.urls import path

from lexapp.overview import views

urlpatterns = [
    path("", views.home, name="home"),
    path("projects/<int:project_id>/", views.project_home, name="project"),
]
