from builtins import super  # noqa: UP029

__all__ = ["python_method", "super"]


def python_method(method):
    return method
