"""SAPI 5. Beside Microsoft's voices there are third parties', with the attributes that theirs really have.

FAKE_DEFAULT_VOICE is part of the name of the one that the user chose.
"""

import os

import engine
import pythoncom

from comtypes import COMError

_TOKENS = "HKEY_LOCAL_MACHINE\\SOFTWARE\\Microsoft\\Speech\\Voices\\Tokens\\"


class _Token:
    def __init__(self, key, description, **attributes):
        self.Id, self._description, self._attributes = _TOKENS + key, description, attributes

    def GetDescription(self):
        return self._description

    def GetAttribute(self, name):
        if name not in self._attributes:
            raise COMError("SPERR_NOT_FOUND")
        return self._attributes[name]


_ADULT = {"Gender": "Female", "Age": "Adult"}
_VOICES = [
    _Token("TTS_MS_DE-DE_HEDDA_11.0", "Microsoft Hedda Desktop - German", Language="407", **_ADULT),
    _Token(
        "TTS_MS_EN-US_ZIRA_11.0", "Microsoft Zira Desktop - English (United States)", Language="409", **_ADULT
    ),
    _Token("TwoLanguages", "Acme Anna", Language="409;9", **_ADULT),
    _Token("NoAge", "Acme Brian+", Language="809"),
    _Token("NoLanguage", "Acme Broken"),
]


class _FileStream:
    def Open(self, path, _):
        self.path = path

    def close(self):
        pass


class _Voice:
    def __init__(self):
        chosen = os.environ.get("FAKE_DEFAULT_VOICE", "Zira")
        self.Voice = next(token for token in _VOICES if chosen in token.GetDescription())
        self.Rate, self.Volume, self.AudioOutputStream, self.sink = 0, 100, None, None

    def GetVoices(self):
        return _VOICES

    def Speak(self, text, flags=0):
        """Without the flag for that, it returns only when all is written."""
        try:
            rate = 157 * 1.11 ** max(-10, min(self.Rate, 10))
            engine.write(text, self.Voice.GetDescription(), rate, self.AudioOutputStream.path, "WAV")
        except engine.Refused:
            raise COMError("SPERR_VOICE_NOT_FOUND") from None
        pythoncom.waiting.append(lambda: self.sink._ISpeechVoiceEvents_EndStream(1, 0))


def CreateObject(name):
    return {"sapi.spvoice": _Voice, "sapi.spfilestream": _FileStream}[name.lower()]()


def GetEvents(voice, sink):
    voice.sink = sink
