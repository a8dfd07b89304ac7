"""Puts a show together, and runs it: ears, dialogue and voice, in step."""
