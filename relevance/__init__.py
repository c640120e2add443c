"""An article and an entity to a score: does it report something for that entity's timeline?"""

from relevance.evaluation import evaluate
from relevance.features import FEATURES
from relevance.model import Model
from relevance.reasons import Reason
from relevance.rows import BadRow, Row, read_labelled, read_profiles, read_rows, row_from_fields
from relevance.training import adjust, train

__all__ = [
    "FEATURES",
    "BadRow",
    "Model",
    "Reason",
    "Row",
    "adjust",
    "evaluate",
    "read_labelled",
    "read_profiles",
    "read_rows",
    "row_from_fields",
    "train",
]
