"""Writes the digests by which reports recognise the tuning data. Run it when the tuning halves change."""

import json
from pathlib import Path

from frame_studies import DATA, STUDIES, halves

from lexapp.induction.frames.settings import TUNING_FRAMES
from lexapp.lexicons.frame_references import read_frame_reference
from lexapp.lexicons.framenet import cached_framenet
from lexapp.lexicons.valency_references import read_valency_reference
from lexapp.scoring import tuning

REFERENCES = DATA / "references"


def main() -> None:
    [dicovalence] = REFERENCES.rglob("dicovalence_100625_utf8.txt")
    asfalda, salsa = (
        read_frame_reference(REFERENCES / STUDIES[name].reference) for name in ("french", "german")
    )
    salsa_frames = halves(salsa, cached_framenet(DATA / "framenet"))["tuning"]
    digests = {
        "ASFALDA": tuning.frame_digests(asfalda.entries, TUNING_FRAMES),
        "SALSA": tuning.frame_digests(salsa.entries, salsa_frames),
        tuning.SALSA_FRAMES: salsa_frames,
        "Dicovalence": tuning.valency_digests(read_valency_reference(dicovalence).entries),
    }
    text = json.dumps({name: " ".join(sorted(own)) for name, own in digests.items()}, indent=2)
    Path(tuning.__file__).with_suffix(".json").write_text(f"{text}\n")


if __name__ == "__main__":
    main()
