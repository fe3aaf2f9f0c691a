import re
from dataclasses import fields
from typing import Any

from django import forms

from annotation.models import Campaign
from annotation.planning.guidelines import GUIDELINES_CHARACTERS
from annotation.planning.plans import Plan
from annotation.planning.sampling import (
    DESIGNS,
    Bands,
    Cells,
    Chosen,
    Design,
    GroupDesign,
    Harvest,
    RandomGroups,
    RandomItems,
)
from lexapp.accounts.models import User
from lexapp.options import options_of
from lexapp.pages.fields import form_field
from lexapp.projects.kinds import LABELS
from lexapp.projects.kinds.kind import Wording
from lexapp.projects.models import Resource, ResourceType, Run


def _explanations(says: Wording) -> dict[type[Design], str]:
    return {
        Bands: "As many frames from the frequent, middle and rare third. Estimates the run’s quality.",
        Cells: "Verbs by frequency and number of frames, with the reference’s frames. Builds DV+.",
        RandomGroups: says.random_groups,
        RandomItems: says.random_items,
        Chosen: says.chosen_groups,
        Harvest: "The best candidates that nobody was asked about. Builds the lexicon, but estimates nothing.",
    }


def names_in(text: str) -> list[str]:
    return [name.strip() for name in re.split(r"[,;\n\t]", text) if name.strip()]


def _setting(record: type, name: str, required: bool = False) -> forms.Field:
    return form_field(options_of(record)[name], required=required)


class RunChoice(forms.ModelChoiceField):
    def label_from_instance(self, run: Any) -> str:
        return f"{run.project}: {run}"


class PlanForm(forms.Form):
    """A design's settings are the fields of the same name; a design may have its own, as `harvest_size`."""

    name = forms.CharField(max_length=200)
    design = forms.ChoiceField(widget=forms.RadioSelect)
    per_band = _setting(Bands, "per_band")
    additions = _setting(Bands, "additions")
    second_run = RunChoice(
        Run.objects.none(),
        required=False,
        empty_label="None",
        help_text="To compare two languages: draws only frames that fall in the same band in both runs.",
    )
    verbs = _setting(Cells, "verbs")
    random_size = _setting(RandomGroups, "size")
    random_items_size = _setting(RandomItems, "size")
    harvest_size = _setting(Harvest, "size")
    names = forms.CharField(
        widget=forms.Textarea({"rows": 3}), required=False, help_text="One a line, or with commas between."
    )
    harvest_names = forms.CharField(required=False, help_text="With commas between; empty for all.")
    harvest_words = forms.CharField(
        label="Only these words", required=False, help_text="Lemmas, with commas between."
    )
    harvest_kept_only = _setting(GroupDesign, "kept_only")
    kept_only = _setting(GroupDesign, "kept_only")
    reference = forms.ModelChoiceField(
        Resource.objects.none(),
        required=False,
        empty_label="None",
        help_text="Its frames are judged too, and the gold standard amends it.",
    )
    compared = forms.ModelMultipleChoiceField(
        Resource.objects.none(),
        label="Lexicons to be compared",
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="Their frames are judged too, or the gold standard would favour this run.",
    )
    judges = _setting(Plan, "judges", required=True)
    shared_percent = _setting(Plan, "shared_percent", required=True)
    afresh = _setting(Plan, "afresh")
    lead_judges = _setting(Plan, "lead_judges")
    practice_items = _setting(Plan, "practice_items")
    practice_from = forms.ModelChoiceField(
        Campaign.objects.none(),
        label="Right answers from",
        required=False,
        empty_label="Me: I will give them",
    )
    pilot_items = _setting(Plan, "pilot_items")
    seed = _setting(Plan, "seed", required=True)

    def __init__(self, user: User, run: Run, data: Any = None) -> None:
        project, kind = run.project, run.project.kind
        lexicons = project.resources.lexicons()
        self.offered = {
            design: text
            for design, text in _explanations(kind.says).items()
            if design.fits(kind) and (design is not Cells or lexicons)
        }
        first = next(iter(self.offered))
        reference = next(iter(run.lexicons), None) or lexicons.first()
        initial = {
            "name": f"Campaign {project.campaigns.count() + 1}",
            "design": first.id,
            "kept_only": kind.samples_kept_only,
            "reference": reference,
            "compared": [each for each in lexicons if each != reference and each.type != ResourceType.GOLD],
        }
        super().__init__(data, initial=initial)
        led = Run.objects.finished().led_by(user)
        discussed = project.campaigns.ready().exclude(discussion_opened=None)
        settings: dict[str, dict[str, Any]] = {
            "design": {"choices": [(design.id, design.name) for design in self.offered]},
            "second_run": {"queryset": led.filter(project__kind_id=project.kind_id).exclude(id=run.id)},
            "reference": {"queryset": lexicons},
            "compared": {"queryset": lexicons},
            "practice_from": {"queryset": discussed},
            "random_size": {"label": kind.says.groups_title},
            "names": {"label": kind.says.groups_title},
            "harvest_names": {"label": kind.says.only_these_groups},
        }
        for name, attributes in settings.items():
            for attribute, value in attributes.items():
                setattr(self.fields[name], attribute, value)
        if kind.group_field == "lemma":
            del self.fields["harvest_words"]
        if not (kind.amending and lexicons):
            del self.fields["reference"], self.fields["compared"]

    def design_choices(self) -> list[tuple[forms.BoundField, str]]:
        return list(zip(self["design"], self.offered.values(), strict=True))  # type: ignore[arg-type]

    def design_settings(self) -> list[tuple[forms.BoundField, str]]:
        """Each field that belongs to designs, with their ids."""
        owners = {
            name: [design.id for design in self.offered if name in self._settings_of(design.id).values()]
            for name in self.fields
        }
        return [(self[name], " ".join(ids)) for name, ids in owners.items() if ids]

    def clean(self) -> None:
        if design := self.cleaned_data.get("design"):
            own = self._settings_of(design).values()
            for field, _ in self.design_settings():
                if field.name not in own:
                    self.errors.pop(field.name, None)
            for name in own:
                typed = name == "names" or isinstance(self.fields[name], forms.IntegerField)
                if typed and name not in self.errors and not self.cleaned_data[name]:
                    self.add_error(name, "This sample needs it.")

    def plan(self) -> Plan:
        lists = ("names", "harvest_names", "harvest_words")
        given: dict[str, Any] = self.cleaned_data | {
            name: names_in(self.cleaned_data.get(name, "")) for name in lists
        }
        given["compared"] = list(given.get("compared", []))
        settings = {setting: given[name] for setting, name in self._settings_of(given["design"]).items()}
        chosen = {each.name: given[each.name] for each in fields(Plan) if given.get(each.name) is not None}
        return Plan(**{**chosen, "design": DESIGNS[given["design"]](**settings)})

    def _settings_of(self, design_id: str) -> dict[str, str]:
        names = {
            each.name: own if (own := f"{design_id}_{each.name}") in self.fields else each.name
            for each in fields(DESIGNS[design_id])
        }
        return {setting: name for setting, name in names.items() if name in self.fields}


class GuidelinesForm(forms.Form):
    text = forms.CharField(
        label="Guidelines, in Markdown", widget=forms.Textarea({"rows": 26}), max_length=GUIDELINES_CHARACTERS
    )
    replaces = forms.IntegerField(widget=forms.HiddenInput)


class QueueAgainForm(forms.Form):
    labels = forms.MultipleChoiceField(
        label="Only answers with these labels", widget=forms.CheckboxSelectMultiple, required=False
    )
    groups = forms.CharField(required=False, help_text="With commas between; empty for all.")
    unsure_only = forms.BooleanField(label="Only answers flagged as unsure", required=False)

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data)
        kind = campaign.project.kind
        self.fields["labels"].choices = [(each, LABELS[each].name) for each in kind.label_ids]  # type: ignore[attr-defined]
        self.fields["groups"].label = kind.says.only_these_groups

    def clean_groups(self) -> list[str]:
        return names_in(self.cleaned_data["groups"])
