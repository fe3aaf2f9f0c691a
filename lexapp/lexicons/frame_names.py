"""Frames get renamed between FrameNet releases; this finds a reference's frame in the release at hand."""

from collections.abc import Iterable, Mapping

from lexapp.files.tables import fold

# Names of releases 1.1 to 1.3, which the paper, SALSA and ASFALDA use, and their heirs in 1.7.
DEFAULT_MAPPING = {
    "Adorning": "Distributed_position",
    "Appearance": "Give_impression",
    "Birth": "Giving_birth",
    "Cause_change_of_scalar_position": "Cause_change_of_position_on_a_scale",
    "Cause_confinement": "Inhibit_movement",
    "Commerce": "Commerce_scenario",
    "Congregating": "Come_together",
    "Deny_permission": "Deny_or_grant_permission",
    "Experiencer_subj": "Experiencer_focus",
    "Grant_permission": "Deny_or_grant_permission",
    "Import_export": "Import_export_scenario",
    "Observable_bodyparts": "Body_parts",
    "Preventing": "Preventing_or_letting",
    "Reading": "Reading_activity",
    "Separation": "Separating",
    "Subject_stimulus": "Stimulus_focus",
    "Suspiciousness": "Being_questionable",
}


def match_frames(names: Iterable[str], frames: Iterable[str], mapping: Mapping[str, str]) -> dict[str, str]:
    """For each name that has one, its frame: by the mapping, else by itself, in any letter case."""
    known = {fold(frame): frame for frame in frames}
    renamed = {fold(old): fold(new) for old, new in mapping.items()}
    matches = {name: known.get(renamed.get(fold(name), "")) or known.get(fold(name)) for name in names}
    return {name: frame for name, frame in matches.items() if frame}
