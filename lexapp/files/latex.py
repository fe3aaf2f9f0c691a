"""Users' text that stays text in LaTeX and BibTeX."""

_ESCAPES = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "#$%&_"},
        # BibTeX counts braces, even escaped ones.
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        # At the start of a row, these would be read as options of the line break before them.
        **{sign: f"{{{sign}}}" for sign in "[]*"},
        **dict.fromkeys([*range(32), 127], " "),
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': "''",
        "−": "$-$",
        "×": r"$\times$",
        "≥": r"$\geq$",
        "≤": r"$\leq$",
    }
)


def escape(text: str) -> str:
    return text.translate(_ESCAPES)
