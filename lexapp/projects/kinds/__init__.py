from lexapp.projects.kinds.frames import FRAMES
from lexapp.projects.kinds.valency import VALENCY

KINDS = {kind.id: kind for kind in (FRAMES, VALENCY)}
METHODS = {method.id: method for kind in KINDS.values() for method in kind.methods}
LABELS = {label.id: label for kind in KINDS.values() for label in kind.labels}
UNLINKED_LABELS = LABELS | {label.id: label for kind in KINDS.values() for label in kind.unlinked_labels}
