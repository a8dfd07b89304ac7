import os

from Foundation import NSObject

_stoppers = []


class PyObjCAppHelperRunLoopStopper(NSObject):
    def init(self):
        self.shouldStop = False
        return self

    def shouldRun(self):
        return not self.shouldStop

    @staticmethod
    def addRunLoopStopper_toRunLoop_(stopper, _):
        _stoppers.append(stopper)

    @staticmethod
    def removeRunLoopStopperFromRunLoop_(_):
        _stoppers.pop()


def stopEventLoop():
    if not _stoppers:
        os._exit(0)  # with no loop of its own to stop, it ends the application
    _stoppers[-1].stop()
