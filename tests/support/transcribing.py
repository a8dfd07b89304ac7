"""What the loudspeaker said."""

import json

from voice_magician.audio.sound import as_pcm


def phrases_in(sound, phrases, model):
    """The sound as these phrases, with [unk] for all else."""
    import vosk

    vosk.SetLogLevel(-1)
    recognizer = vosk.KaldiRecognizer(vosk.Model(str(model)), 16000, json.dumps([*phrases, "[unk]"]))
    recognizer.AcceptWaveform(as_pcm(sound))
    return json.loads(recognizer.FinalResult())["text"]
