"""Which calls should ring."""
