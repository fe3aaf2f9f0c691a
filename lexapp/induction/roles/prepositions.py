"""Prepositions and cases in English. The lists are model-written; another language does without."""

_LESS_USUAL = 0.3
# The usual translations, and after a semicolon the others. `à` and `de` stand for any dative and genitive.
_GENERAL = {
    **{"à": "to; for from", "de": "of; from", "genitive": "of; from", "instrumental": "with by"},
    **{"ablative": "from", "elative": "from; about of", "delative": "from about", "locative": "in at on"},
    **{"illative": "into to; in", "inessive": "in", "allative": "to; onto for", "adessive": "at on; with"},
    **{"translative": "into as", "essive": "as", "comitative": "with", "terminative": "until to"},
    **{"sublative": "onto to", "superessive": "on", "abessive": "without", "benefactive": "for"},
}
_TRANSLATIONS = {
    "fr": """à: to; at in on for from with | de: of from about; with for by | dans: in; into within
        | en: in; into as | sur: on about; over at | pour: for; to | par: by; through with | avec: with
        | contre: against; for | vers: towards toward to; into | chez: at; from in among
        | entre: between; among | sous: under; in | depuis: since from | pendant: during for
        | durant: during for | lors de: during at; on | avant: before | après: after | dès: from; at
        | jusqu'à: to until | sans: without | selon: according | comme: as; like | en tant que: as
        | auprès de: to with; from | envers: towards to | parmi: among | devant: before; to
        | derrière: behind | autour de: around | en faveur de: for | quant à: about | concernant: about; on
        | grâce à: through; by because | à partir de: from | via: through via | loc: in at to; on into""",
    "de": """an: to at; on in of | auf: on; to for at onto | aus: from; of out | bei: at; with in during
        | für: for | durch: by through | gegen: against; for | in: in; into to at | mit: with; by
        | nach: to after; for | über: about over; on through across | um: for about; by around at
        | unter: under among | vor: before; from of | von: of from by; about | zu: to; for into at as
        | zwischen: between | als: as | ohne: without | seit: since | bis: until to | während: during
        | wegen: because for | ab: from | hinter: behind | wie: like as | gegenüber: towards to
        | aufgrund: because; for""",
    "es": """a: to; at for from on | de: of from about; with for by | en: in on at; into | con: with; to
        | para: for to | por: by for; through because | sobre: about on; over | contra: against
        | entre: between among | sin: without | desde: from since | hasta: until to
        | hacia: towards toward to | durante: during for | como: as; like | tras: after
        | ante: before; to at | bajo: under | según: according | mediante: through by""",
    "it": """a: to; at in for from | di: of; about from with | da: from by; as at | in: in; into to | con: with
        | su: on about; over | per: for; through to | tra: between among | fra: between among
        | contro: against | verso: towards to | senza: without | durante: during | dopo: after
        | come: as; like | sotto: under""",
    "pt": """a: to; at for from | de: of from about; with | em: in on at; into | com: with | para: to for
        | sem: without | por: by for; through | sobre: about on; over | contra: against
        | entre: between among | desde: from since | até: until to | durante: during | como: as; like
        | após: after | sob: under""",
    "nl": """aan: to; at on of | van: of from; by about | in: in; into | op: on; at to for | met: with
        | voor: for; before | naar: to; for at | door: by through | over: about over | uit: from; out of
        | bij: at; with | om: for around | tegen: against; to | tussen: between | onder: under among
        | tot: to until; into | na: after | als: as | zonder: without | tijdens: during | sinds: since""",
}


def _listed(table: str) -> dict[str, str]:
    return {
        word.strip(): english for word, _, english in (entry.partition(":") for entry in table.split("|"))
    }


_LISTS = {language: _GENERAL | _listed(table) for language, table in _TRANSLATIONS.items()}


def in_english(preposition: str, language: str) -> dict[str, float]:
    """Each translation with its weight; none if it is unknown."""
    own = preposition.partition(" ")[0] if language == "en" else ""
    usual, _, others = _LISTS.get(language, _GENERAL).get(preposition, own).partition(";")
    return dict.fromkeys(others.split(), _LESS_USUAL) | dict.fromkeys(usual.split(), 1.0)
