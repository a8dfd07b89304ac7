"""Where sound comes from and where it goes: a device, or a file."""
