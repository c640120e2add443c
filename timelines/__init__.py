"""The service: settings, store, stream, stages, web and command line."""
