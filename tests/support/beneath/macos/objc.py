from builtins import super

__all__ = ["python_method", "super"]


def python_method(method):
    return method
