"""An article and an entity to a score: does it report something for that entity's timeline?"""

from relevance.model import Model
from relevance.reasons import Reason
from relevance.rows import FilterRow
from relevance.training import train

__all__ = ["FilterRow", "Model", "Reason", "train"]
