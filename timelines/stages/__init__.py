"""The stages that read the stream. Each handles a batch; `loop` does the rest for all of them."""
