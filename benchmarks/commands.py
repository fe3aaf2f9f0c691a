"""Wall-clock seconds of the commands that go from files to files, start-up included, on small and large inputs."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from lexapp.corpus.formats.conllu import read_conllu
from lexapp.lexicons.framenet import cached_framenet

DATA = Path(os.environ["LEXAPP_TEST_DATA"])
TREEBANK_COPIES = 20


def seconds(*words: object) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "lexapp", *map(str, words)], check=True, capture_output=True)
    return round(time.perf_counter() - start, 2)


def measure(folder: Path) -> dict[str, float]:
    output = ["-o", folder / "out.tsv"]
    references, german = DATA / "references", DATA / "parallel/europarl-sample.en-de/comtrans.de-en"
    dicovalence = references / "dicovalence/dicovalence_100625_utf8.txt"
    treebanks = sorted(DATA.glob("treebanks/UD_French-[GS]*/*.conllu"))
    tokens = sum(len(read_conllu(path, "fr").heads) for path in treebanks)
    large = folder / "large.conllu"
    large.write_bytes(b"".join(path.read_bytes() for path in treebanks) * TREEBANK_COPIES)

    def frames(source: object, target: object, *options: object) -> float:
        sides = ["--source", source, "--target", target, "--lang", "de", "--no-encoder"]
        return seconds("induce", "frames", "--framenet", DATA / "framenet", *sides, *options, *output)

    def valency(*files_and_options: object) -> float:
        return seconds("induce", "valency", *files_and_options, "--lang", "fr", *output)

    pud = [DATA / f"parallel/pud/{language}_pud-ud-test.conllu" for language in ("en", "de")]
    # The first call imports FrameNet and trains its classifier, once for an installation.
    figures = {"`induce frames`, first use of FrameNet, 1,000 pairs of CoNLL-U": frames(*pud)}
    start = time.perf_counter()
    cached_framenet(DATA / "framenet")
    figures["Opening FrameNet after that"] = round(time.perf_counter() - start, 2)
    return figures | {
        "`induce frames`, 1,000 pairs of CoNLL-U": frames(*pud),
        "`induce frames`, 33,334 pairs with links": frames(
            f"{german}.en", f"{german}.de", "--links", f"{german}.align"
        ),
        f"`induce valency`, {tokens:,} tokens of CoNLL-U": valency(*treebanks),
        f"`induce valency`, {TREEBANK_COPIES * tokens:,} tokens (those, repeated)": valency(large),
        f"`induce valency`, {tokens:,} tokens, learned filter": valency(
            *treebanks, "--reference", dicovalence
        ),
        "`score`, TreeLex against Dicovalence": seconds(
            "score", references / "merged-french-lexicons/treelex.tsv", "--reference", dicovalence
        ),
        "`agreement`, 200 rows": seconds("agreement", DATA / "agreement/rottger2022_g1.csv"),
        "`agreement`, 15,000 rows": seconds(
            "agreement", DATA / "agreement/nordiachange_subset2.tsv", "--no-answer", "0"
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one line")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LEXAPP_HOME"] = folder
        print(json.dumps(measure(Path(folder)), indent=None if arguments.json else 2))


if __name__ == "__main__":
    main()
