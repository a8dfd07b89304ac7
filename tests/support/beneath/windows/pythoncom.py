"""COM delivers its events only while messages are pumped."""

waiting = []


def PumpWaitingMessages():
    while waiting:
        waiting.pop(0)()
