"""NSSpeechSynthesizer. It writes AIFF whatever the file is called, and tells its delegate afterwards."""

import engine
from Foundation import NSObject, waiting

_VOICES = {
    "com.apple.voice.compact.de-DE.Anna": ("Anna", "de_DE"),
    "com.apple.voice.compact.en-US.Samantha": ("Samantha", "en_US"),
    "com.apple.voice.compact.en-GB.Daniel": ("Daniel", "en_GB"),
}


class NSSpeechSynthesizer(NSObject):
    availableVoices = _VOICES.keys

    @staticmethod
    def attributesForVoice_(voice):
        name, locale = _VOICES[voice]
        return {"VoiceIdentifier": voice, "VoiceName": name, "VoiceLocaleIdentifier": locale}

    def initWithVoice_(self, voice):
        self.setVoice_(voice or "com.apple.voice.compact.en-US.Samantha")
        return self

    def setDelegate_(self, delegate):
        self._delegate = delegate

    def voice(self):
        return self._voice

    def setVoice_(self, voice):
        self._voice, self._rate = voice, 175

    def rate(self):
        return self._rate

    def setRate_(self, rate):
        self._rate = rate

    def volume(self):
        return 1.0

    def setVolume_(self, _):
        pass

    def stopSpeaking(self):
        pass

    def startSpeakingString_toURL_(self, text, path):
        def speak():
            engine.write(text, _VOICES[self._voice][0], self._rate, path, "AIFF")
            self._delegate.speechSynthesizer_didFinishSpeaking_(self, True)

        waiting.append(speak)
