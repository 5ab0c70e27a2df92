"""A person with a habit."""

from support import DAYS, event


def prepared_pitch():
    """Four pitches with an hour's preparation before each, and one on Thursday at 15:00 that has none."""
    past = [
        event(f"{title} {name}", f"{DAYS[back]} {hour}:00-{hour + 1}:00", week=-1 - back)
        for back, name in enumerate(["Ash", "Birch", "Cedar", "Elm"])
        for title, hour in (("Prepare", 10 + back), ("Pitch", 11 + back))
    ]
    return [*past, event("Pitch Fir", "thu 15:00-16:00")]
