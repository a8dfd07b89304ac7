"""A run loop, on which timers fire and delegates are called."""

import time

NSDefaultRunLoopMode = "default"
waiting = []


class NSObject:
    @classmethod
    def alloc(cls):
        return cls.__new__(cls)  # PyObjC never calls __init__ here

    def init(self):
        return self


class NSURL:
    fileURLWithPath_ = str


class NSDate:
    dateWithTimeIntervalSinceNow_ = float


class NSTimer:
    @staticmethod
    def scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_(_, target, selector, *__):
        waiting.append(lambda: getattr(target, selector.replace(":", "_"))(None))


class NSRunLoop:
    @classmethod
    def currentRunLoop(cls):
        return cls()

    def limitDateForMode_(self, _):
        return None

    def runMode_beforeDate_(self, *_):
        waiting.pop(0)() if waiting else time.sleep(0.001)
        return True
