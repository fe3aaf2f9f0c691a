"""The third person singular of the French present, where the infinitive settles it."""

import re

# An infinitive's ending and what replaces it; the longest that fits wins. None: it cannot be told.
_ENDINGS: dict[str, str | None] = {
    **{"er": "e", "oyer": "oie", "uyer": "uie", "eler": None, "eter": None},
    **{"ir": "it", "ïr": None, "enir": "ient", "courir": "court", "mourir": "meurt", "quérir": "quiert"},
    **{"ouvrir": "ouvre", "ffrir": "ffre", "cueillir": "cueille", "aillir": None, "bouillir": "bout"},
    **{"dormir": "dort", "vêtir": "vêt", "sentir": "sent", "mentir": "ment", "repentir": "repent"},
    **{"partir": "part", "répartir": "répartit", "impartir": "impartit", "servir": "sert"},
    **{"sortir": "sort", "assortir": "assortit", "ressortir": None, "asservir": "asservit"},
    **{"oir": None, "voir": "voit", "cevoir": "çoit", "devoir": "doit", "savoir": "sait", "avoir": None},
    **{"pouvoir": "peut", "mouvoir": "meut", "pleuvoir": "pleut", "vouloir": "veut", "valoir": "vaut"},
    **{"falloir": "faut", "asseoir": "assoit"},
    **{"dre": "d", "indre": "int", "soudre": "sout", "ttre": "t", "aître": "aît", "aitre": "ait"},
    **{"ire": "it", "plaire": "plaît", "ure": "ut", "ivre": "it", "ompre": "ompt", "aincre": "ainc"},
    **{"ccroître": "ccroît", "écroître": "écroît"},
}
_WHOLE_VERBS = {
    **{"être": "est", "avoir": "a", "aller": "va", "gésir": "gît", "haïr": "hait", "croître": "croît"},
    **{"appeler": "appelle", "rappeler": "rappelle", "acheter": "achète", "racheter": "rachète"},
    **{"jeter": "jette", "rejeter": "rejette", "projeter": "projette"},
}
# *Mener* and *céder* open their last vowel.
_OPENING = re.compile(r"(?:e(?=(?:[cmnprsv]|vr)e$)|é(?=(?:[bcdfgjlmnprstv][rl]?|ch|gn|gu|qu)e$))")


def present_tense(infinitive: str) -> str | None:
    if infinitive in _WHOLE_VERBS:
        return _WHOLE_VERBS[infinitive]
    ending = max((ending for ending in _ENDINGS if infinitive.endswith(ending)), key=len, default=None)
    if ending is None or (replacement := _ENDINGS[ending]) is None or not infinitive.isalpha():
        return None
    form = infinitive.removesuffix(ending) + replacement
    return _OPENING.sub("è", form) if ending == "er" else form
