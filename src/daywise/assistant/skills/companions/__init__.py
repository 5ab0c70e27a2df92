"""What the person usually puts before or after an event."""
