"""The method of Steen and Markert, "Abstractive Timeline Summarization" (2019), a day at a time.

It is here for comparison. It checks nothing of what it fuses, so an entry can misstate its sources.
"""

from summarize.paper.candidates import PaperWriter
from summarize.paper.selection import summarize

__all__ = ["PaperWriter", "summarize"]
