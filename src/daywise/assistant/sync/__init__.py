"""Keeping calendars in step with their sources."""
