from django.urls import path

from lexapp.projects.members import people_views, views

urlpatterns = [
    path("join/<slug:token>/", views.invitation, name="invitation"),
    path("projects/<int:project_id>/members/", views.members, name="members"),
    path("projects/<int:project_id>/members/<int:user_id>/role/", views.member_role, name="member_role"),
    path(
        "projects/<int:project_id>/members/<int:user_id>/remove/", views.member_remove, name="member_remove"
    ),
    path("invitations/<int:invitation_id>/revoke/", views.invitation_revoke, name="invitation_revoke"),
    path("administration/people/", people_views.people, name="people"),
    path("administration/people/<int:user_id>/reset/", people_views.password_reset, name="password_reset"),
    path("administration/people/<int:user_id>/standing/", people_views.standing, name="standing"),
]
