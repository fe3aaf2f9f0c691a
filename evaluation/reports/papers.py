"""The figures of Padó and Lapata (2005) and of Gardent (2009), to stand beside a project's own."""

from dataclasses import dataclass, replace

from evaluation.reports.exhibits import Column, Row, Table, Value

Figures = dict[str, tuple[Value, ...]]


@dataclass(frozen=True)
class Published:
    heading: str
    note: str
    columns: list[Column]
    figures: Figures
    """By the id of the row that they stand beside."""

    def beside(self, table: Table) -> Table:
        group = f"{self.heading}, on other data"
        columns = [
            replace(column, id=f"paper_{column.id}", group=group, published=True) for column in self.columns
        ]
        rows = [replace(row, values={**row.values, **self._values(row, columns)}) for row in table.rows]
        return replace(table, columns=table.columns + columns, rows=rows, notes=[*table.notes, self.note])

    def _values(self, row: Row, columns: list[Column]) -> dict[str, Value]:
        return {
            column.id: value for column, value in zip(columns, self.figures.get(row.id, ()), strict=False)
        }


_EUROPARL = (
    "Padó and Lapata (2005, {place}) measured on other data: Europarl 1997–2003, FrameNet 1.1 and their own "
    "judgements of 15 frames. Their figures can be approached, not reproduced."
)
_CPC = (
    "Gardent (2009) measured on other data: the 100-million-word CPC corpus, another parser, and her own "
    "conversions of older releases of the lexicons. Her figures can be approached, not reproduced."
)


def _pado(place: str, language: str, columns: list[Column], **by_language: Figures) -> Published:
    shown = language if language in by_language else "de"
    heading = f"Padó and Lapata, {'French' if shown == 'fr' else 'German'}"
    return Published(heading, _EUROPARL.format(place=place), columns, by_language[shown])


def bands(language: str) -> Published:
    return _pado(
        "Table 4",
        language,
        [Column("pairs", "Pairs"), Column("frames", "Frames"), Column("mean", "Per frame", decimals=1)],
        de={"high": ("> 7,836", 159, 199.7), "medium": ("< 7,836", 159, 64.7), "low": ("< 959", 158, 12.6)},
        fr={"high": ("> 9,528", 163, 203.0), "medium": ("< 9,528", 163, 56.6), "low": ("< 1,277", 162, 11.3)},
    )


def sample(language: str) -> Published:
    return _pado(
        "Table 5",
        language,
        [Column("frames", "Frames"), Column("candidates", "Candidates")],
        de={"high": (5, 828), "medium": (5, 366), "low": (5, 84)},
        fr={"high": (5, 799), "medium": (5, 347), "low": (5, 68)},
    )


_POLYSEMY = Column("polysemy", "%P", decimals=0, percent=True)
_ALIGNMENT = Column("alignment", "%A", decimals=0, percent=True)


def filters(language: str) -> Published:
    scores = [Column(name, name[0].upper(), decimals=2) for name in ("recall", "precision", "f1")]
    return _pado(
        "Table 6",
        language,
        [*scores, _POLYSEMY, _ALIGNMENT],
        de={
            "nof": (1.00, 0.35, 0.52, 0.30, 0.33),
            "bd": (0.70, 0.47, 0.56, 0.37, 0.15),
            "pos": (0.98, 0.40, 0.57, 0.33, 0.25),
            "frd": (0.80, 0.35, 0.48, 0.30, 0.33),
            "maxfr": (0.49, 0.57, 0.53, 0.22, 0.20),
            "pos-frd": (0.78, 0.40, 0.52, 0.33, 0.26),
            "bd-pos": (0.68, 0.50, 0.58, 0.38, 0.11),
            "bd-pos-frd": (0.54, 0.50, 0.52, 0.38, 0.10),
            "bd-pos-maxfr": (0.36, 0.68, 0.47, 0.24, 0.06),
        },
        fr={
            "nof": (1.00, 0.30, 0.46, 0.31, 0.38),
            "bd": (0.80, 0.36, 0.50, 0.36, 0.26),
            "pos": (0.99, 0.33, 0.49, 0.34, 0.34),
            "frd": (0.79, 0.29, 0.43, 0.32, 0.38),
            "maxfr": (0.31, 0.60, 0.41, 0.25, 0.14),
            "pos-frd": (0.78, 0.32, 0.46, 0.34, 0.32),
            "bd-pos": (0.80, 0.38, 0.51, 0.37, 0.23),
            "bd-pos-frd": (0.64, 0.37, 0.47, 0.37, 0.24),
            "bd-pos-maxfr": (0.28, 0.65, 0.39, 0.23, 0.10),
        },
    )


def true_positives_by_band(language: str) -> Published:
    return _pado(
        "Table 7",
        language,
        [Column(band, band.title(), decimals=1) for band in ("high", "medium", "low")],
        de={
            "nof": (51.2, 32.0, 6.8),
            "bd-pos": (36.6, 20.0, 5.0),
            "bd-pos-maxfr": (17.2, 11.2, 4.0),
            "bd-pos-entropy_mod": (19.6, 8.6, 2.0),
        },
        fr={
            "nof": (37.0, 29.6, 5.8),
            "bd-pos": (31.0, 23.2, 3.6),
            "bd-pos-maxfr": (6.8, 11.8, 1.8),
            "bd-pos-entropy_mod": (13.8, 8.8, 0.8),
        },
    )


def dictionary(corpus_row: str, dictionary_rows: list[str]) -> Published:
    return _pado(
        "with the LEO dictionary",
        "de",
        [Column("candidates", "Candidates"), Column("precision", "P", decimals=2), _POLYSEMY, _ALIGNMENT],
        de={corpus_row: (1278, 0.35, 0.30, 0.33), **dict.fromkeys(dictionary_rows, (984, 0.40, 0.57, 0.03))},
    )


def overlap(rows: list[str]) -> Published:
    return _pado(
        "against SALSA",
        "de",
        [Column("verbs", "Verbs"), Column("correct", "Correct"), Column("shared", "In both")],
        de=dict.fromkeys(rows, (51, 148, 21)),
    )


def _gardent(title: str, heading: str, decimals: int, figures: Figures, note: str = "") -> Table:
    columns = [
        Column(name, name.title() if name == "verbs" else name[0].upper(), decimals=decimals, published=True)
        for name in ("verbs", "precision", "recall", "f1")
    ]
    rows = [
        Row(name.lower(), name, {column.id: value for column, value in zip(columns, values, strict=True)})
        for name, values in figures.items()
    ]
    return Table(f"Gardent’s figures, on other data: {title}", _CPC, heading, columns, rows, [note])


_SWAPPED = "Her first two tables swap EasyLex’s precision and recall; F is the same in both."

EASYLEX = _gardent(
    "EasyLex against Dicovalence",
    "Lexicon",
    4,
    {"EasyLex": (3415, 0.4335, 0.4872, 0.4598)},
    f"These are the verbs that Dicovalence (3,937) and EasyLex (4,847) share. {_SWAPPED}",
)
LEXICONS = _gardent(
    "four lexicons against Dicovalence",
    "Lexicon",
    4,
    {
        "TreeLex": (1598, 0.6601, 0.4106, 0.5063),
        "SynLex": (2467, 0.4288, 0.5107, 0.4662),
        "LexSchem": (1730, 0.3251, 0.4377, 0.3731),
        "EasyLex": (4847, 0.4872, 0.4335, 0.4598),
    },
    _SWAPPED,
)
DV_PLUS = _gardent(
    "EasyLex against DV and DV+",
    "Reference",
    2,
    {"DV": (90, 0.42, 0.65, 0.51), "DV+": (90, 0.59, 0.75, 0.66)},
)
