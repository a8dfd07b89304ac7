"""Which tricks there are, and how they become the acts of a show."""
