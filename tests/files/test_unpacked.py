import numpy as np
import pytest

from lexapp.files.unpacked import unpacked


@pytest.mark.parametrize("kept_bytes", [0, 9, 500])
def test_a_model_is_unpacked_once_and_again_if_its_file_was_cut_short(tmp_path, monkeypatch, kept_bytes):
    monkeypatch.setenv("LEXAPP_HOME", str(tmp_path))
    calls = []

    def unpack():
        calls.append(None)
        return {"weights": np.arange(600.0).reshape(20, 30), "name": "é"}

    def opened():
        model = unpacked("numpy", "sample", unpack)
        return model["name"], model["weights"][3, 4], len(calls)

    assert [opened(), opened()] == [("é", 94, 1)] * 2
    [path] = (tmp_path / "cache").iterdir()
    path.write_bytes(path.read_bytes()[:kept_bytes])
    assert [opened(), opened()] == [("é", 94, 2)] * 2
