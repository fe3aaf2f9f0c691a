from typing import Any

from django import forms

from lexapp.entries.attesting import project_framenet
from lexapp.entries.editing import FIELDS
from lexapp.entries.editions import NAME_CHARACTERS
from lexapp.entries.roles.correcting import VERDICTS
from lexapp.lexicons.parts_of_speech import PARTS_OF_SPEECH
from lexapp.lexicons.patterns import RoleSpan
from lexapp.lexicons.typed import COMMENT_CHARACTERS, FRAME_CHARACTERS, LEMMA_CHARACTERS
from lexapp.projects.models import Project


def _prose(label: str, rows: int, help_text: str = "") -> forms.CharField:
    widget = forms.Textarea({"rows": rows, "dir": "auto"})
    return forms.CharField(
        label=label, required=False, max_length=COMMENT_CHARACTERS, widget=widget, help_text=help_text
    )


class EntryForm(forms.Form):
    lemma = forms.CharField(
        label="Lemma or expression", max_length=LEMMA_CHARACTERS, widget=forms.TextInput({"dir": "auto"})
    )
    pos = forms.ChoiceField(label="Part of speech", required=False)
    frame = forms.CharField(max_length=FRAME_CHARACTERS, widget=forms.TextInput({"list": "frames"}))
    definition = _prose("Definition", 3)
    note = _prose("Usage note", 2)
    comment = _prose("Comment for the history", 1, "It is not published.")
    revision = forms.IntegerField(widget=forms.HiddenInput, required=False, min_value=0, max_value=2**63 - 1)

    def __init__(self, project: Project, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        framenet = project_framenet(project)
        self.frames = list(framenet.frames) if framenet else []
        self.fields["frame"].help_text = project.kind.says.frame_help
        choices = {"": "Choose…", **dict(PARTS_OF_SPEECH)}
        # A tagger knows more parts of speech than the form offers.
        own = [initial.get("pos", ""), data.get("pos", "") if data else ""]
        self.fields["pos"].choices = {pos: choices.get(pos, pos) for pos in [*choices, *own]}  # type: ignore[attr-defined]
        if not project.kind.has_senses:
            del self.fields["pos"]

    @property
    def texts(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in FIELDS if name in self.fields}


class ActionForm(forms.Form):
    action = forms.ChoiceField(
        choices=[(name, name) for name in ("retire", "restore", "merge", "keep", "yield")]
    )
    comment = _prose("Reason, for the history", 1)
    into = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    conflict = forms.IntegerField(required=False)


class LinesForm(forms.Form):
    pattern = forms.CharField(required=False)
    role = forms.CharField(required=False)
    slot = forms.CharField(required=False)


class PatternForm(forms.Form):
    pattern = forms.CharField()
    verdict = forms.ChoiceField(choices=[(name, name) for name in VERDICTS])


class RolesForm(forms.Form):
    labels = forms.JSONField(widget=forms.HiddenInput, required=False)
    revision = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**63 - 1)
    comment = _prose("Comment for the history", 1)

    def clean_labels(self) -> list[RoleSpan]:
        given = self.cleaned_data["labels"] or []
        shape = [str, int, int, str]
        if not (
            isinstance(given, list)
            and all(isinstance(each, list) and list(map(type, each)) == shape for each in given)
        ):
            raise forms.ValidationError("The spans did not arrive whole. Load the page again.")
        return [RoleSpan(*each) for each in given]


class EditionForm(forms.Form):
    title = forms.CharField(max_length=NAME_CHARACTERS)
    authors = forms.CharField(
        max_length=COMMENT_CHARACTERS,
        widget=forms.Textarea({"rows": 3}),
        help_text="One a line, as Family name, Given name. A line without a comma is kept whole, as for a lab.",
    )
    licence = forms.CharField(
        max_length=NAME_CHARACTERS,
        widget=forms.TextInput({"list": "licences"}),
        help_text="Check that your corpora allow it: the edition quotes their sentences.",
    )
    version = forms.CharField(max_length=40)
    address = forms.CharField(
        required=False,
        max_length=500,
        help_text="Optional: where you will publish it. Citations and IRIs use it.",
    )
    acknowledgements = _prose(
        "Acknowledgements", 2, "FrameNet and the corpora are named by themselves. Add what else they ask for."
    )
