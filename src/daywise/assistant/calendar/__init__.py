"""Calendars, their events and places, and diaries."""
