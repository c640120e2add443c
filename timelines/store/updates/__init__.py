"""What has changed, and when it was learned."""
