"""Whether timelines can be trusted: the names, the labels, the measure and the judge's training."""
