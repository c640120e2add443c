"""What the news says against a name itself: clippings, a learned judge, and findings."""
