from difflib import get_close_matches

from lexapp.errors import InputError
from lexapp.induction.frames.export import export_table
from lexapp.induction.frames.filters import FILTERS, NOF
from lexapp.induction.frames.score import SCORE_PARTS
from lexapp.lexicons.frame_names import match_frames
from lexapp.lexicons.frame_references import read_frame_reference
from lexapp.lexicons.framenet import FrameNet
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.typed import clean_unit
from lexapp.projects.kinds.kind import Kind, Label, Wording
from lexapp.projects.runs.methods import BY_MEANING, DICTIONARY_BASELINE, PARALLEL, RERANKED
from lexapp.scoring.wording import OF_FRAMES


def _definition(entry: Entry, language: str, framenet: FrameNet | None) -> str:
    frame = framenet.frames.get(entry.frame) if framenet else None
    return frame.definition if frame else ""


def _clean_entry(entry: Entry, framenet: FrameNet | None) -> Entry:
    if framenet is None:
        raise InputError("Add FrameNet to the project first: an entry needs one of its frames.")
    typed = "_".join(entry.frame.split())
    if not (frame := match_frames([typed], framenet.frames, {}).get(typed)):
        similar = get_close_matches(typed.capitalize(), framenet.frames)
        advice = f" Did you mean {' or '.join(similar)}?" if similar else ""
        raise InputError(f"FrameNet has no frame “{typed[:60]}”.{advice}")
    return clean_unit(entry._replace(frame=frame))


FRAMES = Kind(
    id="frames",
    name="Frame lexicon",
    description="which words evoke which FrameNet frames, from parallel or plain text",
    labels=(
        Label("correct", "Correct", "1", "The lemma can evoke this frame."),
        Label("polysemy", "Polysemy error", "2", "A true translation of a support, but in another sense."),
        Label("alignment", "Alignment error", "3", "No support is a true translation of the lemma."),
    ),
    unlinked_labels=(
        Label(
            "polysemy",
            "Polysemy error",
            "2",
            "Related to the frame or to one of its units, but in another sense.",
        ),
        Label("alignment", "Unrelated", "3", "The lemma has nothing to do with this frame."),
    ),
    group_field="frame",
    says=Wording(
        count_title="Pairs",
        supports_title="English supports",
        group_title="Frame",
        groups_title="Frames",
        stratum_title="Band",
        by_group="By frame",
        by_stratum="By band",
        find_group="Find a frame",
        about_group="About the frame",
        next_group="Next frame",
        whole_group="The whole frame as a list",
        left_in_group="{count} left for this frame",
        add_entry="Add a word",
        only_own_group="You can add only to a frame that you judge in the current round.",
        only_these_groups="Only these frames",
        random_groups="Whole frames, drawn by chance. Estimates the run’s quality.",
        random_items="Single candidates, drawn by chance. Slower to judge, since the frame keeps changing.",
        chosen_groups="The frames that you name. Says nothing of the others.",
        unsettled_in_release="They affect {count:,} of {groups}, and runs are scored only on frames that are "
        "fully settled.",
        unsettled_in_gold="Runs are scored only on frames that are fully settled: {count:,} of the {all:,} here.",
        unjudged="Unjudged entries for the sampled frames: {count:,}.",
        frame_help="The name of one of FrameNet’s frames.",
        coverage_title="Coverage by frame",
        harvest_groups="Harvest these frames",
        no_example="No analysed corpus has this word, so it has no example.",
    ),
    says_of_scores=OF_FRAMES,
    needed_resource_types={
        "framenet": "The project needs FrameNet.",
        "parallel": "The project needs a corpus: a parallel one, or plain text for the encoder.",
    },
    substitutes={"parallel": "text"},
    optional_resource_types=("text", "reference", "dictionary"),
    methods=(PARALLEL, BY_MEANING, DICTIONARY_BASELINE, RERANKED),
    read_reference=read_frame_reference,
    export_table=export_table,
    explain=_definition,
    clean_entry=_clean_entry,
    has_senses=True,
    needs_parse=False,
    stratified_design="bands",
    samples_kept_only=False,
    judging="annotation.kinds.frames.JUDGING",
    report="evaluation.reports.frames.report.FrameReport",
    maps_frame_names=True,
    filters=(NOF, *FILTERS),
    score_parts=SCORE_PARTS,
)
