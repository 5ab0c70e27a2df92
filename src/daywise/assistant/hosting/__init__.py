"""Users, tokens and background work."""
