"""Writes the digests by which reports recognise the tuning data. Run it when the tuning halves change."""

import json
import os
from pathlib import Path

from lexapp.lexicons.frame_references import read_frame_reference
from lexapp.lexicons.valency_references import read_valency_reference
from lexapp.scoring import tuning

REFERENCES = Path(os.environ["LEXAPP_TEST_DATA"]) / "references"


def main() -> None:
    [dicovalence] = REFERENCES.rglob("dicovalence_100625_utf8.txt")
    digests = {
        "ASFALDA": tuning.frame_digests(read_frame_reference(REFERENCES / "asfalda").entries),
        "Dicovalence": tuning.valency_digests(read_valency_reference(dicovalence).entries),
    }
    text = json.dumps({name: " ".join(sorted(own)) for name, own in digests.items()}, indent=2)
    Path(tuning.__file__).with_suffix(".json").write_text(f"{text}\n")


if __name__ == "__main__":
    main()
