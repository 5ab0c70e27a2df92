"""Which calendar and which events a file is about, and what it does to them."""
