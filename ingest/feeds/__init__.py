"""Lists of articles: feeds, sitemaps and news searches."""
