"""How often the English units of a frame put each element in each position."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pandas as pd

from lexapp.induction.roles.slots import ANY_PREPOSITION, Positions
from lexapp.induction.roles.valences import Valences
from lexapp.lexicons.framenet_roles import FILLERS, OBJECT, OBJECT_BESIDE_CLAUSE, PREPOSITIONAL

# In sentences: how much a unit's table leans on its frame's, and that on the elements' names in all frames.
_FRAME_WEIGHT, _NAME_WEIGHT = 5, 8
# A preposition that a frame's examples lack may still suit an element that takes others.
_OTHER_PREPOSITIONS = 0.3
_FILLER_WEIGHT = 10
_OTHER_POS = 0.1
_SUPPORT = 100
_FLOOR = 3e-3


class Tables:
    def __init__(self, valences: Valences) -> None:
        self.elements, rows = valences.elements, valences.realisations
        self._rows = dict(iter(rows.groupby("frame")))
        self._none = rows[:0]
        sentences = rows.drop_duplicates(["frame", "unit", "sentence"]).groupby("frame").size()
        # Each frame has one voice in what a name means.
        voices = 1 / (rows["frame"].map(sentences) + _FRAME_WEIGHT)
        frames = pd.Series(
            [role for frame in sentences.index for role in self.elements[frame]]
        ).value_counts()
        self.positions = pd.Index(sorted(set(rows["position"])), dtype=str)
        self.is_prepositional = self.positions.str.startswith(PREPOSITIONAL)
        by_name = voices.groupby([rows["role"], rows["position"]]).sum().unstack(fill_value=0)
        self.by_name = by_name.reindex(columns=self.positions, fill_value=0).div(
            frames[by_name.index] + 1, axis=0
        )
        fillers = voices.groupby([rows["role"], rows["filler"]]).sum().unstack(fill_value=0)
        self.fillers = fillers.reindex(columns=FILLERS, fill_value=0)
        named = pd.DataFrame([each for roles in self.elements.values() for each in roles.items()])
        self.core_share = named.groupby(0)[1].mean()
        self.of = cache(lambda frame: FrameTable(self, frame, self._rows.get(frame, self._none)))

    def weights(self, positions: Positions) -> np.ndarray:
        own = np.array([positions.get(each, 0.0) for each in self.positions])
        return own + positions.get(ANY_PREPOSITION, 0) * self.is_prepositional


class FrameTable:
    def __init__(self, tables: Tables, frame: str, rows: pd.DataFrame) -> None:
        self.roles = list(tables.elements[frame])
        self.is_core = np.array(list(tables.elements[frame].values()), bool)
        # An Addressee may be peripheral here, but it is no mere circumstance, as Time is everywhere.
        self.centrality = np.maximum(self.is_core, np.sqrt(tables.core_share[self.roles].to_numpy(float)))
        units = rows.groupby("unit").agg(pos=("pos", "first"), size=("sentence", "nunique"))
        self.units, self._tags, self._sizes = (
            list(units.index),
            units["pos"].to_numpy(),
            units["size"].to_numpy(),
        )
        role = pd.Index(self.roles).get_indexer(pd.Index(rows["role"]))
        self._cells = (
            units.index.get_indexer(pd.Index(rows["unit"])),
            role,
            tables.positions.get_indexer(pd.Index(rows["position"])),
        )
        self._is_object = rows["position"].isin([OBJECT, OBJECT_BESIDE_CLAUSE]).to_numpy()
        self._by_name = tables.by_name.reindex(self.roles, fill_value=0).to_numpy(float)
        self._is_prepositional = tables.is_prepositional

        counts = np.zeros((len(self.roles), len(FILLERS)))
        np.add.at(counts, (role, pd.Index(FILLERS).get_indexer(pd.Index(rows["filler"]))), 1)
        overall = _shares(tables.fillers.to_numpy(float).sum(axis=0) + 1)
        named = _shares(tables.fillers.reindex(self.roles, fill_value=0).to_numpy(float) + overall / 10)
        odds = np.log(_shares(counts + _FILLER_WEIGHT * named) / overall).T
        self.by_filler = {"": np.zeros(len(self.roles)), **dict(zip(FILLERS, odds, strict=True))}

    def rates(self, pos: str, slots: np.ndarray, has_object: bool, supports: Sequence[str]) -> np.ndarray:
        """For each slot and role: how often a word like this has that role there.

        `slots` are weights of positions. A unit counts as far as it explains them, and more if it is a support.
        """
        unit, role, position = self._cells
        # A unit with a hundred times the sentences gets ten times the say.
        prior = np.where(self._tags == pos, 1, _OTHER_POS) / np.sqrt(self._sizes + _FRAME_WEIGHT)
        prior *= np.sqrt(_FRAME_WEIGHT + self._sizes.mean()) if len(prior) else 1
        general = slots @ self._whole_frame(prior).T + _FLOOR * self.is_core
        if not self.units:
            return general
        own = np.zeros((len(self.units), len(self.roles), len(slots)))
        np.add.at(own, (unit, role), slots.T[position])
        own = own.transpose(0, 2, 1) + _FRAME_WEIGHT * general
        own /= self._sizes[:, None, None] + _FRAME_WEIGHT
        likeness = np.array(
            [1 + _SUPPORT / (supports.index(each) + 1) ** 2 if each in supports else 1 for each in self.units]
        )
        weights = likeness * prior * self._sizes * (own.sum(axis=2) + _FLOOR).prod(axis=1)
        if pos == "v" and not has_object:
            objects = np.bincount(unit, self._is_object, len(self.units))
            weights *= 1 - np.minimum(objects, self._sizes) / (self._sizes + 2)
        return np.tensordot(_shares(weights), own, 1)

    def _whole_frame(self, unit_weights: np.ndarray) -> np.ndarray:
        """For each role and position, its rate a sentence."""
        unit, role, position = self._cells
        rates = _NAME_WEIGHT * self._by_name
        np.add.at(rates, (role, position), unit_weights[unit])
        rates /= unit_weights @ self._sizes + _NAME_WEIGHT
        seen, named = rates * self._is_prepositional, _shares(self._by_name * self._is_prepositional)
        return rates + _OTHER_PREPOSITIONS * (seen.sum(axis=1, keepdims=True) * named - seen)


def _shares(counts: np.ndarray) -> np.ndarray:
    return counts / np.maximum(counts.sum(axis=-1, keepdims=True), 1e-300)
