"""What cannot be made, and how the person would fix it."""
