"""The tag sets of TreeTagger's English, German and French parameter files, in Universal Dependencies."""

PARTICLE_TAGS = {"de": {"PTKVZ"}, "en": {"RP"}}
SENTENCE_END_TAGS = {"SENT", "$."}

_TAGS = {
    "en": {
        "ADJ": "JJ JJR JJS",
        "ADP": "IN RP",
        "ADV": "RB RBR RBS WRB",
        "AUX": "MD",
        "CCONJ": "CC",
        "DET": "DT PDT WDT",
        "INTJ": "UH",
        "NOUN": "NN NNS",
        "NUM": "CD",
        "PART": "POS TO",
        "PRON": "EX PP PP$ PRP PRP$ WP WP$",
        "PROPN": "NP NPS NNP NNPS",
        "PUNCT": "SENT . , : ( ) `` '' \"",
        "SCONJ": "IN/that",
        "SYM": "SYM $ #",
        "VERB": " ".join(f"V{verb}{form}" for verb in "BDHV" for form in ("", *"DGNPZ")),
        "X": "FW LS",
    },
    "de": {
        "ADJ": "ADJA ADJD",
        "ADP": "APPR APPRART APPO APZR PTKVZ",
        "ADV": "ADV PAV PROAV PWAV",
        "AUX": "VAFIN VAIMP VAINF VAPP VMFIN VMINF VMPP",
        "CCONJ": "KON KOKOM",
        "DET": "ART PDAT PIAT PIDAT PPOSAT PRELAT PWAT",
        "INTJ": "ITJ",
        "NOUN": "NN",
        "NUM": "CARD",
        "PART": "PTKZU PTKNEG PTKANT PTKA",
        "PRON": "PDS PIS PPER PPOSS PRELS PRF PWS",
        "PROPN": "NE",
        "PUNCT": "$. $, $(",
        "SCONJ": "KOUI KOUS",
        "VERB": "VVFIN VVIMP VVINF VVIZU VVPP",
        "X": "FM TRUNC XY",
    },
    "fr": {
        "ADJ": "ADJ",
        "ADP": "PRP PRP:det",
        "ADV": "ADV",
        "CCONJ": "KON",
        "DET": "DET:ART DET:POS",
        "INTJ": "INT",
        "NOUN": "NOM ABR",
        "NUM": "NUM",
        "PRON": "PRO PRO:DEM PRO:IND PRO:PER PRO:POS PRO:REL",
        "PROPN": "NAM",
        "PUNCT": "PUN PUN:cit SENT",
        "SYM": "SYM",
        "VERB": "VER:cond VER:futu VER:impe VER:impf VER:infi VER:pper VER:ppre VER:pres VER:simp VER:subi VER:subp",
    },
}
_FEATURES = {
    "Reflex=Yes": "PRF",
    "VerbForm=Fin": "VAFIN VAIMP VMFIN VVFIN VVIMP",
    "VerbForm=Inf": "VAINF VMINF VVINF VVIZU VER:infi",
    "VerbForm=Part": "VAPP VMPP VVPP VBN VHN VVN VER:pper VER:ppre",
}
_POS_OF_TAG = {
    (language, tag): pos
    for language, groups in _TAGS.items()
    for pos, tags in groups.items()
    for tag in tags.split()
}
UNIVERSAL_TAGS = frozenset(_POS_OF_TAG.values())
_FEATURES_OF_TAG = {tag: features for features, tags in _FEATURES.items() for tag in tags.split()}


def universal_pos(language: str, tag: str, lemma: str) -> str | None:
    pos = _POS_OF_TAG.get((language, tag), tag if tag in UNIVERSAL_TAGS else None)
    return "AUX" if pos == "VERB" and (language, lemma) in {("en", "be"), ("fr", "être")} else pos


def universal_features(tag: str, lemma: str) -> str:
    return _FEATURES_OF_TAG.get("PRF" if (tag, lemma) == ("PRO:PER", "se") else tag, "")
