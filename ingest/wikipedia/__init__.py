"""Who a name is, and what its page cites."""
