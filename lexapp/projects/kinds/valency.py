from lexapp.errors import InputError
from lexapp.induction.valency.export import export_table
from lexapp.induction.valency.wording import in_words
from lexapp.lexicons.framenet import FrameNet
from lexapp.lexicons.lexicon import Entry
from lexapp.lexicons.notation import verb_spelling
from lexapp.lexicons.typed import check_slots, clean_unit, clean_valency_frame
from lexapp.lexicons.valency_references import read_valency_reference
from lexapp.projects.kinds.kind import Kind, Label, Wording
from lexapp.projects.runs.methods import EASYLEX, LEARNED
from lexapp.scoring.valency.amending import DV_PLUS
from lexapp.scoring.wording import OF_VERBS


def _clean_entry(entry: Entry, framenet: FrameNet | None) -> Entry:
    frame = clean_valency_frame(entry.frame)
    check_slots(frame)
    verb = clean_unit(Entry(frame, verb_spelling(entry.lemma), entry.pos or "v"))
    if verb.pos != "v":
        raise InputError("A valency lexicon holds verbs.")
    return verb


def _in_words(entry: Entry, language: str, framenet: FrameNet | None) -> str:
    try:
        return in_words(entry.lemma, entry.frame, language)
    except InputError:  # An imported item may be in a notation of its own.
        return ""


VALENCY = Kind(
    id="valency",
    name="Valency lexicon",
    description="which arguments each verb takes, from parsed text",
    labels=(
        Label("present", "Present", "1", "The verb takes this frame."),
        Label("missing", "Missing", "2", "No example can be found or imagined."),
    ),
    group_field="lemma",
    says=Wording(
        count_title="Uses",
        supports_title="Observed as",
        group_title="Verb",
        groups_title="Verbs",
        stratum_title="Cell",
        by_group="By verb",
        by_stratum="By cell",
        find_group="Find a verb",
        about_group="About the verb",
        next_group="Next verb",
        whole_group="The whole verb as a list",
        left_in_group="{count} left for this verb",
        add_entry="Add a frame",
        only_own_group="You can add only to a verb that you judge in the current round.",
        only_these_groups="Only these verbs",
        random_groups="Whole verbs, drawn by chance. Estimates the run’s quality.",
        random_items="Single candidates, drawn by chance. Slower to judge, since the verb keeps changing.",
        chosen_groups="The verbs that you name. Says nothing of the others.",
        unsettled_in_release="They affect {count:,} of {groups}, and runs are scored only on verbs that are "
        "fully settled.",
        unsettled_in_gold="Runs are scored only on verbs that are fully settled: {count:,} of the {all:,} here.",
        unjudged="Unjudged entries for the sampled verbs: {count:,}.",
        frame_help="Its slots, as in SUJ:NP,OBJ:NP,AOBJ:PP[à].",
        coverage_title="Coverage by verb",
        harvest_groups="Harvest these verbs",
        no_example="No run found the verb with this frame, and another use would mislead.",
    ),
    says_of_scores=OF_VERBS,
    needed_resource_types={"text": "The project needs a corpus."},
    optional_resource_types=("reference",),
    methods=(LEARNED, EASYLEX),
    read_reference=read_valency_reference,
    export_table=export_table,
    explain=_in_words,
    clean_entry=_clean_entry,
    has_senses=False,
    needs_parse=True,
    stratified_design="cells",
    samples_kept_only=True,
    judging="annotation.kinds.valency.JUDGING",
    report="evaluation.reports.valency.report.ValencyReport",
    amending=DV_PLUS,
)
