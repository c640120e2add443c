"""Years of news in one store: what each job costs at a tenth of the history, and at all of it."""
