"""What extraction knows of each language. Words are forms in lower case, and verbs are lemmas."""

from dataclasses import dataclass, field


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _table(**words_by_value: str) -> dict[str, str]:
    return {word: value for value, words in words_by_value.items() for word in words.split()}


@dataclass(frozen=True, eq=False)
class Grammar:
    to_be: str
    impersonal_subjects: frozenset[str]
    agent_prepositions: frozenset[str]
    is_general: bool = False
    """Made from a corpus, for a language that is not listed here."""
    infinitive_ending: str = ""
    """A pattern. A "verb" whose lemma ends otherwise is a tagging error."""
    passive_auxiliaries: frozenset[str] = frozenset()
    attribute_markers: frozenset[str] = frozenset()
    complementisers: frozenset[str] = frozenset()
    complement_markers: frozenset[str] = frozenset()
    """A clause that opens with one is a subject or a complement, and no modifier."""
    object_markers: frozenset[str] = frozenset()
    dative_markers: frozenset[str] = frozenset()
    preposition_words: frozenset[str] = frozenset()
    """Before *de* they make a preposition."""
    persons: dict[str, str] = field(default_factory=dict)
    """The person of subject pronouns."""
    reflexives: dict[str, str] = field(default_factory=dict)
    """The person of subject with which a pronoun is reflexive, or `any`."""
    clitics: dict[str, str] = field(default_factory=dict)
    """The preposition that a clitic or relative pronoun stands for."""
    adverbial_nouns: dict[str, frozenset[str]] = field(default_factory=dict)
    """After this preposition they make an adverb or another preposition: *de manière*, *au nom de*."""
    dummy_clitics: frozenset[str] = frozenset()
    relative_objects: frozenset[str] = frozenset()
    merged: dict[str, str] = field(default_factory=dict)
    """The preposition within a merged or elided form."""
    bare_infinitive_markers: frozenset[str] = frozenset()
    """They say nothing of the infinitive's function."""
    gap_markers: frozenset[str] = frozenset()
    """After them, an infinitive that depends on a noun or adjective may leave its object unsaid."""
    dative_preposition: str = ""
    particle_format: str = "{verb} {particle}"
    causatives: frozenset[str] = frozenset()
    copulas: frozenset[str] = frozenset()
    impersonal_verbs: frozenset[str] = frozenset()
    never_passive: frozenset[str] = frozenset()
    """Their perfect looks like a passive."""
    sometimes_passive: frozenset[str] = frozenset()
    """So does their perfect, but they have a passive too."""
    fixed_clitics: frozenset[tuple[str, str]] = frozenset()
    """Verbs and clitics that make an impersonal verb together."""

    @property
    def function_words(self) -> frozenset[str]:
        return self.impersonal_subjects.union(
            self.persons, self.reflexives, self.clitics, self.relative_objects
        )

    @property
    def special_verbs(self) -> frozenset[str]:
        """Those whose lemma a rule asks for."""
        return self.copulas.union(
            self.impersonal_verbs,
            self.never_passive,
            self.sometimes_passive,
            (verb for verb, _ in self.fixed_clitics),
        )


GRAMMARS = {
    "fr": Grammar(
        infinitive_ending="(?:er|ir|ïr|re)",
        to_be="être",
        passive_auxiliaries=_words("être"),
        impersonal_subjects=_words("il"),
        agent_prepositions=_words("par"),
        attribute_markers=frozenset({"comme", "en tant que"}),
        complementisers=_words("que si"),
        complement_markers=_words("de que"),
        preposition_words=_words("faveur au-delà autour auprès près"),
        persons=_table(first="je j'", second="tu", first_plural="nous", second_plural="vous"),
        reflexives=_table(
            any="se s'", first="me m' moi", second="te t' toi", first_plural="nous", second_plural="vous"
        ),
        clitics=_table(
            à="lui leur y auquel auxquels auxquelles", de="en dont duquel desquels desquelles", loc="où"
        ),
        adverbial_nouns={
            "à": _words(
                "avenir avis contraire cours échelle égard encontre fois heure instar intérieur issue large "
                "moment niveau niveaux nom occasion propos reprises sein suite sujet temps terme titre travers"
            ),
            "de": _words("côté fait façon manière part point sorte"),
            "dans": _words("cadre cas contexte domaine mesure sens"),
            "en": _words("effet fait général matière particulier raison termes"),
            "par": _words("ailleurs conséquent contre exemple hasard suite"),
            "sur": _words("base"),
        },
        dummy_clitics=_words("y en"),
        relative_objects=_words("que qu'"),
        merged=_table(à="a au aux", de="d' du des", que="qu'", si="s'", jusque="jusqu'"),
        gap_markers=_words("à"),
        dative_preposition="à",
        causatives=_words("faire"),
        copulas=_words("être devenir redevenir demeurer rester sembler paraître"),
        impersonal_verbs=_words("falloir neiger bruiner"),
        never_passive=_words(
            "aller arriver venir revenir devenir redevenir parvenir survenir intervenir advenir provenir "
            "naître mourir décéder rester demeurer partir repartir tomber retomber apparaître entrer accourir"
        ),
        sometimes_passive=_words(
            "passer repasser monter remonter descendre redescendre sortir ressortir rentrer retourner convenir "
            "paraître disparaître"
        ),
        fixed_clitics=frozenset({("avoir", "y"), ("agir", "s'")}),
    ),
    "de": Grammar(
        infinitive_ending="n",
        to_be="sein",
        passive_auxiliaries=_words("werden"),
        impersonal_subjects=_words("es"),
        agent_prepositions=_words("von durch"),
        attribute_markers=_words("als"),
        complementisers=_words("dass daß ob"),
        persons=_table(first="ich", second="du", first_plural="wir", second_plural="ihr"),
        reflexives=_table(
            any="sich", first="mich mir", second="dich dir", first_plural="uns", second_plural="euch"
        ),
        clitics={
            f"{stem}{'r' * (preposition[0] in 'aiuü')}{preposition}": preposition
            for preposition in _words("an auf aus bei für gegen in mit nach über um unter von vor zu")
            for stem in ("da", "wo")
        },
        merged={
            **_table(an="am ans", auf="aufs", bei="beim", von="vom", zu="zum zur"),
            "im": "in",
            "ins": "in",
        },
        bare_infinitive_markers=_words("zu"),
        particle_format="{particle}{verb}",
        causatives=_words("lassen"),
        copulas=_words("sein werden bleiben"),
    ),
    "en": Grammar(
        to_be="be",
        passive_auxiliaries=_words("be get"),
        impersonal_subjects=_words("it"),
        agent_prepositions=_words("by"),
        attribute_markers=_words("as"),
        complementisers=_words("that whether if"),
        persons=_table(first="i", second="you", first_plural="we"),
        bare_infinitive_markers=_words("to"),
        copulas=_words("be become remain seem"),
    ),
}
