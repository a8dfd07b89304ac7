"""The state machine and its events: no I/O, no threads, no clock."""
