import numpy as np
import onnxruntime
import pytest
import torch

from fluency.vision.reader import strip
from models.reader import drawn
from models.reader.real import real_lines
from models.reader.skimmer import ALPHABET, Rows, export_skimmer, trained
from models.training.real import RealScreen
from tests.drawing import Phone


def test_the_recipe_makes_a_file_that_answers_as_the_trained_network_does(tmp_path, monkeypatch):
    Phone("订单").rows("生椰拿铁", "Pick up at the counter").image.reduce(2).save(tmp_path / "page.png")
    for fonts in ("CHINESE_FONTS", "LATIN_FONTS"):
        monkeypatch.setattr(drawn, fonts, ("Noto Sans CJK SC",))
    real = real_lines([RealScreen(tmp_path / "page.png", "ok", "page", "owner", False)], tmp_path / "kept.json")
    assert "生椰拿铁" in [words for _, words in real]

    network = trained(Rows(real, 2), 20)
    export_skimmer(network, tmp_path / "skimmer.onnx")
    session, pixels = onnxruntime.InferenceSession(tmp_path / "skimmer.onnx"), strip(real[-1][0])
    with torch.no_grad():
        expected = network(torch.from_numpy(pixels)[None])[0].softmax(1).numpy()
    assert np.abs(session.run(None, {"pixels": pixels})[0] - expected).max() < 0.1
    assert session.get_modelmeta().custom_metadata_map["character"].splitlines() == list(ALPHABET)


def test_a_missing_font_stops_the_recipe():
    Phone()
    with pytest.raises(SystemExit, match="No Such Font is missing"):
        drawn._font("No Such Font")
