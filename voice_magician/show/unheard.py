"""What the hall must not miss, though the show is muted or a reveal is stopped."""

from collections.abc import Sequence

from voice_magician.dialogue.events import ActBegan, Asked, Output, Revealed, Say, Scene, To


def must_be_heard(events: Sequence[Output], asked: Asked | None) -> bool:
    """A reveal, an order and the start or end of an act are each said only once."""
    is_for_the_hall = any(isinstance(event, Say) and event.to is To.AUDIENCE for event in events)
    is_an_event = any(isinstance(event, Revealed | ActBegan) for event in events)
    return is_for_the_hall and (is_an_event or asked is None or bool(asked.actions))


class StoppedReveal:
    """What stopped it may come to nothing, as a mistyped correction does. Then it is still to be made."""

    def __init__(self, untold: Sequence[Output] = (), followed_by: Asked | None = None) -> None:
        self._untold, self._followed_by = list(untold), followed_by

    def due_after(self, events: Sequence[Output], asked: Asked | None) -> list[Output]:
        if any(isinstance(event, Scene | ActBegan) for event in events):
            self._untold = []
        if not (asked and self._followed_by and asked.wanted == self._followed_by.wanted):
            return []
        due, self._untold = self._untold, []
        return due
