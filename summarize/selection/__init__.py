"""Events to a timeline: choice, repeats, corrections, and what to announce."""
