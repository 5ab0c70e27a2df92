"""What a title says."""
