"""One package for each skill: its use cases, its JSON and its `Skill`."""
