from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from lexapp.projects.views import accounts, administration, downloads, members

urlpatterns = [
    path("sign-in/", accounts.SignIn.as_view(), name="login"),
    path("sign-out/", login_not_required(LogoutView.as_view()), name="logout"),
    path("welcome/<slug:token>/", accounts.first_account, name="first_account"),
    path("enter/<slug:token>/", accounts.sign_in_by_link, name="sign_in_by_link"),
    path("new-password/<slug:token>/", accounts.new_password, name="new_password"),
    path("join/<slug:token>/", accounts.invitation, name="invitation"),
    path("account/", accounts.account, name="account"),
    path("projects/<int:project_id>/members/", members.members, name="members"),
    path("projects/<int:project_id>/members/<int:user_id>/role/", members.member_role, name="member_role"),
    path(
        "projects/<int:project_id>/members/<int:user_id>/remove/", members.member_remove, name="member_remove"
    ),
    path("invitations/<int:invitation_id>/revoke/", members.invitation_revoke, name="invitation_revoke"),
    path("administration/people/", administration.people, name="people"),
    path("administration/people/<int:user_id>/reset/", administration.password_reset, name="password_reset"),
    path("administration/people/<int:user_id>/standing/", administration.standing, name="standing"),
    path("administration/downloads/", downloads.download_list, name="downloads"),
    path("administration/downloads/<int:download_id>/cancel/", downloads.cancel, name="download_cancel"),
    path("projects/<int:project_id>/use-download/", downloads.use, name="download_use"),
]
