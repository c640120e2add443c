"""The outside world as articles: feeds, sitemaps, pages, files, Wikipedia and news search.

Import from the module that does the job, such as `ingest.feeds.reading`. Nothing is
gathered here, so that reading a file does not load an HTTP client and an HTML parser.
"""
