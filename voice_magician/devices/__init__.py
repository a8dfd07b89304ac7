"""Finding and opening sound devices, for the microphone and the loudspeaker alike."""
