"""What an operator counts, replays and looks after."""
