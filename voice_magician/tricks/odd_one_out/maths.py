"""Hummer's parity, with four cards. A packet is letters from the top, and a capital is face up."""

FRESH, CHOSEN = "abcd", "d"


def cut(packet: str, count: int) -> str:
    return packet[count:] + packet[:count]


def turned(packet: str, count: int) -> str:
    """The top cards go over together."""
    return packet[:count][::-1].swapcase() + packet[count:]


def odd_ones(packet: str) -> str:
    """The cards that face against the others: none, one, or of two pairs, the face-up pair."""
    up, down = ("".join(filter(faces, packet)) for faces in (str.isupper, str.islower))
    return min(up, down, key=len).lower()


def prepared(packet: str) -> str:
    return turned(cut(packet, 1), 1)


def finished(packet: str) -> str:
    return turned(cut(turned(packet, 1), 2), 1)
