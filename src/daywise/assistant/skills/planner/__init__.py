"""What a day looks like."""
