"""Commands about the installation: its settings, users, backups and server."""
