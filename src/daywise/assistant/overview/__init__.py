"""Views across the skills. They ask each one, and name none."""
