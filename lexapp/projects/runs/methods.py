"""The ways to induce candidates. A kind of lexicon lists its own; forms, API and reports follow from them."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from lexapp.errors import InputError
from lexapp.induction.frames.settings import FrameSettings, WordSettings
from lexapp.induction.valency.settings import ValencySettings
from lexapp.options import Option, options_of

OTHER_CORPORA, JUDGED = "other_corpora", "judged"
CORPUS, FRAMENET, DICTIONARY, REFERENCE = "corpus", "framenet", "dictionary", "reference"


@dataclass(frozen=True)
class Input:
    role: str
    """Its name in forms and in the API."""
    label: str
    types: tuple[str, ...]
    """Of the resources that fit."""
    lacking: str = ""
    """What to say when there is none. Without it, the input is optional."""
    help: str = ""
    several: bool = False
    preselected: bool = False
    """Whether a form opens on the newest that fits or, for several, on all of the first type."""


@dataclass(frozen=True)
class Method:
    id: str
    title: str
    explanation: str
    citation: str
    """The first sentence of a methods paragraph."""
    performer: str
    """The dotted path of `function(run, progress) -> Induction`. Only the job's process imports it."""
    inputs: tuple[Input, ...]
    settings: Any = None
    """A dataclass of options, with this method's defaults."""
    reranks: "Method | None" = None
    """It starts from a finished run of that method, whose inputs and settings it takes over."""
    fitting: str = ""
    """What a report must say of its learning from `reference`."""
    tuned: bool = False
    """Its defaults were chosen on the data that `lexapp.scoring.tuning` recognises."""
    baseline: bool = False
    """It keeps every candidate, and reports set it beside the other runs."""
    needs_encoder: bool = False

    @property
    def options(self) -> dict[str, Option]:
        return options_of(self.settings) if self.settings else {}

    def full_settings(self, given: dict[str, Any]) -> dict[str, Any]:
        """With every default written out, so that the run can be repeated by a later version."""
        if foreign := sorted(given.keys() - self.options.keys()):
            raise InputError(f"This method has no use for `{foreign[0]}`.")
        return asdict(replace(self.settings, **given)) if self.settings else {}


_ENGLISH = Input(FRAMENET, "FrameNet", ("framenet",), "This method needs FrameNet.")
_TEXT = Input(CORPUS, "Corpus", ("text",), "This method needs a corpus.", preselected=True)
_FRAME_FILTER = Input(
    "other_references",
    "Lexicons for the frame filter",
    ("reference", "gold"),
    help="A frame that none of the run’s lexicons lists for any verb is dropped.",
    several=True,
)

_FURTHER = Input(
    OTHER_CORPORA,
    "Further corpora",
    ("parallel", "text"),
    help="They are pooled with the first.",
    several=True,
)
_FURTHER_TEXT = replace(_FURTHER, types=("text",))
_TRANSLATIONS = Input(
    DICTIONARY,
    "Dictionary",
    ("dictionary",),
    help="Adds candidates, and raises the score of those that it confirms.",
)

PARALLEL = Method(
    id="parallel",
    title="Parallel text",
    explanation="Projects FrameNet’s lexical units through word links (Padó and Lapata 2005), with the help "
    "of the encoder if it has been fetched. The first run on a corpus also tags and aligns it; later ones reuse that.",
    citation="The {candidates} of “{run}” ({language}) were "
    "projected from FrameNet across word-aligned parallel text (Padó and Lapata 2005), "
    "with lexapp {version}; their SHA-256 is {checksum}.",
    performer="lexapp.projects.runs.inducing.frames_from_text",
    inputs=(
        Input(CORPUS, "Corpus", ("parallel",), "This method needs a parallel corpus.", preselected=True),
        _FURTHER,
        _ENGLISH,
        _TRANSLATIONS,
    ),
    settings=FrameSettings(),
    tuned=True,
)
BY_MEANING = Method(
    id="encoder",
    title="Plain text",
    explanation="Needs no translations: a multilingual encoder compares each word’s uses with FrameNet’s examples.",
    citation="The {candidates} of “{run}” ({language}) were "
    "found by comparing each word’s uses with FrameNet’s examples in a multilingual encoder, "
    "with lexapp {version}; their SHA-256 is {checksum}.",
    performer="lexapp.projects.runs.inducing.frames_from_text",
    inputs=(_TEXT, _FURTHER_TEXT, _ENGLISH, _TRANSLATIONS),
    settings=WordSettings(),
    tuned=True,
    needs_encoder=True,
)
DICTIONARY_BASELINE = Method(
    id="dictionary",
    title="Dictionary baseline",
    explanation="Takes every dictionary translation of a lexical unit as a candidate, to compare with.",
    citation="The {candidates} of “{run}” ({language}) were "
    "found by looking FrameNet’s lexical units up in a bilingual dictionary, "
    "with lexapp {version}; their SHA-256 is {checksum}.",
    performer="lexapp.projects.runs.inducing.from_dictionary",
    inputs=(
        Input(DICTIONARY, "Dictionary", ("dictionary",), "This method needs a dictionary."),
        _ENGLISH,
        Input(CORPUS, "Corpus", ("parallel",), help="Gives the annotators a concordance.", preselected=True),
    ),
    baseline=True,
)
RERANKED = Method(
    id="reranked",
    title="Learned ranking",
    explanation="Learns from a gold standard how to rank a run’s candidates. A judged frame is ranked by a "
    "model that never saw it.",
    citation="The {candidates} of “{run}” ({language}) were "
    "projected from FrameNet (Padó and Lapata 2005) and ranked by a learned model, "
    "with lexapp {version}; their SHA-256 is {checksum}.",
    performer="lexapp.projects.runs.inducing.ranked_anew",
    inputs=(Input(REFERENCE, "Lexicon to learn from", ("gold",), "This method needs a gold standard."),),
    reranks=PARALLEL,
    fitting="The ranking was learned from “{reference}”, by folds: each frame is scored by a model that saw "
    "none of that frame’s labels.",
)
LEARNED = Method(
    id="learned",
    title="Learned filter",
    explanation="Learns from a reference lexicon which frames to keep, and infers some that the corpus lacks. "
    "A verb’s frames come from a model that never saw its entry.",
    citation="The {candidates} of “{run}” ({language}) were "
    "extracted from parsed text (Gardent 2009) and filtered by a learned classifier, "
    "with lexapp {version}; their SHA-256 is {checksum}.",
    performer="lexapp.projects.runs.inducing.from_parsed_text",
    inputs=(
        _TEXT,
        _FURTHER_TEXT,
        Input(
            REFERENCE,
            "Lexicon to learn from",
            ("reference", "gold"),
            "This method needs a reference lexicon.",
        ),
        Input(
            JUDGED,
            "Also learn from what the project has settled",
            ("gold",),
            help="These verdicts amend that lexicon, and a later one replaces an earlier.",
            several=True,
        ),
        _FRAME_FILTER,
    ),
    settings=ValencySettings(method="learned"),
    fitting="The filter was learned from “{reference}”, by folds: each verb’s frames come from a model that "
    "never saw that verb’s entry.",
    tuned=True,
)
EASYLEX = Method(
    id="easylex",
    title="EasyLex",
    explanation="Keeps a verb’s frequent frames and shortens its rare ones (Gardent 2009).",
    citation="The {candidates} of “{run}” ({language}) were "
    "extracted from parsed text and filtered as in EasyLex (Gardent 2009), "
    "with lexapp {version}; their SHA-256 is {checksum}.",
    performer="lexapp.projects.runs.inducing.from_parsed_text",
    inputs=(_TEXT, _FURTHER_TEXT, replace(_FRAME_FILTER, preselected=True)),
    settings=ValencySettings(method="easylex"),
    tuned=True,
)
