"""An offline assistant that performs magic aloud. Its public interface is the command line."""

__version__ = "0.1.0"
__all__ = ["__version__"]
