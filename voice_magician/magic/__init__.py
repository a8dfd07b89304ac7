"""The secrets: pure mathematics."""
