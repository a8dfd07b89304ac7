"""The one loop that joins ears, dialogue and voice, and the parts that it drives."""
