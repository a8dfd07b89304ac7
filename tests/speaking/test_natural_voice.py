import json

from tests.conftest import need
from tests.support.program import run
from tests.support.recordings import ROOT

VOICE = ROOT / ".cache" / "home" / "voices" / "en_US-john-medium" / "en_US-john-medium.onnx"


def test_a_piper_voice_speaks_and_is_kept(home, fake):
    need(VOICE.exists(), "the natural voice (.ci/run downloads it)")
    fake("sounddevice")
    assert run("--input", "keys", "--voice", VOICE, "--rate", 450, stdin="quit\n").returncode == 0
    assert json.loads((home / "settings.json").read_text())["voice"] == str(VOICE)
    assert next((home / "cache").glob("greeting-*")).stat().st_size > 16000


def test_a_natural_voice_that_cannot_be_had_is_explained():
    done = run("--input", "keys", "--voice", "en_US-john-medium")
    assert done.returncode in (1, 2)
    assert "en_US-john-medium" in done.stderr
