"""Which encoder a run uses. Nothing here imports PyTorch, so the web process may ask."""

import json
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from lexapp.errors import InputError
from lexapp.files.store import new_path
from lexapp.paths import data_folder

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
INSTALLING = "install lexapp's extra `encoder` (in a checkout: `make encoder`)"
NO_ENCODER = "Without translations, frames are found by the encoder. Run `lexapp fetch encoder`, and use it."
_DESCRIPTION = ["*.json", "*.txt", "*.model"]


class Model(NamedTuple):
    name: str
    folder: Path


def has_libraries() -> bool:
    return all(map(find_spec, ("torch", "transformers")))


def fetched_model() -> Model | None:
    """The one that runs use unless they are told otherwise."""
    if not _choice().exists():
        return None
    name, folder = json.loads(_choice().read_text(encoding="utf-8"))
    return Model(name, data_folder() / folder)


def model_named(name: str) -> Model:
    """A folder, or a name on the Hugging Face Hub. That one is downloaded into the data folder, once."""
    require_libraries()
    if (folder := Path(name).expanduser().resolve()).is_dir():
        return Model(folder.name, folder)
    from huggingface_hub import snapshot_download, utils

    try:
        utils.validate_repo_id(name)
    except ValueError as error:
        raise InputError(f"“{name}” is neither a folder nor the name of a model") from error
    folder = data_folder() / "models" / name.replace("/", "--")
    if not folder.exists():
        try:
            with new_path(folder) as scratch:
                # Repositories hold their weights several times over. Pickled ones are a last resort.
                for weights in ("model*.safetensors", "pytorch_model*.bin"):
                    snapshot_download(name, local_dir=scratch, allow_patterns=[*_DESCRIPTION, weights])
                    if any(scratch.glob(weights)):
                        break
        except Exception as error:  # Which errors the download raises depends on its HTTP library.
            raise InputError(
                f"The model {name} could not be fetched. Copy its folder here from another machine, and give "
                f"that: `lexapp fetch encoder --model FOLDER`. ({' '.join(str(error).split())[:200]})"
            ) from error
    return Model(name, folder)


def chosen_model(wanted: bool, name: object = None) -> Model | None:
    """For one run: the named one, or else the fetched one."""
    if not wanted:
        return None
    return model_named(str(name)) if name else fetched_model()


def fetch_model(name: str = DEFAULT_MODEL) -> None:
    """Makes it the one that runs use, once it has been seen to load."""
    model = model_named(name)
    from lexapp.induction.meaning.encoder import Encoder

    Encoder(model.folder)
    # So that the data folder can move.
    inside = model.folder.is_relative_to(data_folder())
    folder = model.folder.relative_to(data_folder()) if inside else model.folder
    with new_path(_choice()) as scratch:
        scratch.write_text(json.dumps([model.name, str(folder)]), encoding="utf-8")


def require_libraries() -> None:
    if not has_libraries():
        raise InputError(f"The encoder needs PyTorch and transformers: {INSTALLING}.")


def _choice() -> Path:
    return data_folder() / "models" / "encoder.json"
