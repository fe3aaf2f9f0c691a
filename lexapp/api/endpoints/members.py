from django.shortcuts import get_object_or_404
from rest_framework import serializers

from lexapp.accounts.visitors import full_link
from lexapp.api.endpoint import Endpoint, PageQuery, operation
from lexapp.api.endpoints.projects import ProjectSerializer, UserSerializer
from lexapp.api.inputs import Input, option_field
from lexapp.api.rows import RowSerializer
from lexapp.errors import InputError
from lexapp.projects.access import LEADS, project_for
from lexapp.projects.members import invitations
from lexapp.projects.members.roles import change_role, members_of, remove_member
from lexapp.projects.models import Invitation, Membership, Project, Role


class MemberSerializer(RowSerializer):
    user = UserSerializer()

    class Meta:
        model = Membership
        fields = ["user", "role", "joined"]


class InvitationSerializer(RowSerializer):
    class Meta:
        model = Invitation
        fields = ["id", "role", "places", "accepted", "expires"]
        help = {"places": "How many it admits; null for any number."}


class InvitationLink(Input):
    link = serializers.CharField(max_length=500, help_text="Shown only once.")


class MemberQuery(PageQuery):
    role = serializers.ChoiceField(Role.values, required=False)


class NewRole(Input):
    role = serializers.ChoiceField(Role.values)


class NewInvitation(NewRole):
    days = option_field(invitations.DAYS)
    places = option_field(invitations.PLACES)


class Members(Endpoint):
    @operation(MemberSerializer, query=MemberQuery, name="list_members")
    def get(self, project_id: int) -> list[Membership]:
        """A project's members.

        For leads."""
        return self.page(members_of(project_for(self.user, project_id, LEADS)).filter(**self.query))


class OneMember(Endpoint):
    @operation(MemberSerializer, body=NewRole, name="change_role")
    def put(self, project_id: int, user_id: int) -> Membership:
        """Change a member's role.

        For leads. A step down ends the open invitations to the higher roles."""
        membership = self.membership(project_id, user_id)
        change_role(self.user, membership, Role(self.body["role"]))
        return membership

    @operation(name="remove_member")
    def delete(self, project_id: int, user_id: int) -> None:
        """Remove a member.

        For leads. Their judgements stay, and the project's open invitations end."""
        remove_member(self.user, self.membership(project_id, user_id))

    def membership(self, project_id: int, user_id: int) -> Membership:
        return get_object_or_404(project_for(self.user, project_id, LEADS).memberships, user=user_id)


class Invitations(Endpoint):
    @operation(InvitationSerializer, query=PageQuery, name="list_invitations")
    def get(self, project_id: int) -> list[Invitation]:
        """A project's open invitations.

        For leads."""
        return self.page(project_for(self.user, project_id, LEADS).invitations.open())

    @operation(InvitationLink, status=201, body=NewInvitation, name="invite")
    def post(self, project_id: int) -> dict[str, str]:
        """Make an invitation link.

        For leads. Whoever opens it can join, and make an account if they have none."""
        project = project_for(self.user, project_id, LEADS)
        return {"link": full_link(self.request, invitations.invite(self.user, project, **self.body))}


class OneInvitation(Endpoint):
    @operation(name="revoke_invitation")
    def delete(self, project_id: int, invitation_id: int) -> None:
        """Revoke an invitation.

        For leads. Those who joined by it stay."""
        project = project_for(self.user, project_id, LEADS)
        invitations.revoke(self.user, get_object_or_404(project.invitations, id=invitation_id))


class Join(Endpoint):
    @operation(ProjectSerializer, body=InvitationLink, name="accept_invitation")
    def post(self) -> Project:
        """Join a project by an invitation link."""
        invitation = invitations.find(self.body["link"].rstrip("/").rpartition("/")[2])
        if invitation is None or invitation.project is None:
            raise InputError("This is no open invitation to a project.")
        invitations.accept(self.user, invitation)
        return invitation.project
