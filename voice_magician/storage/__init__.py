"""What outlives a show: settings, the packet, the place in a set list, and models."""
