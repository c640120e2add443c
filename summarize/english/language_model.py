"""How much a sentence sounds like English, by an n-gram model."""

import os
import re
from pathlib import Path

from newstext import Problem

SHIPPED = Path(__file__).parent / "models" / "news-trigrams.arpa"

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_DETACHED_ENDING = re.compile(r" (?=(?:n't|'(?:s|d|m|ll|re|ve))\b)")


class LanguageModel:
    """The shipped model, or any ARPA or KenLM binary file of lower-case words."""

    def __init__(self, path: Path | None = None) -> None:
        import kenlm

        path = Path(path or SHIPPED)
        if not path.is_file():
            raise Problem(f"The language model {path} is not a file.")
        quiet = kenlm.Config()
        quiet.show_progress = False
        quiet.arpa_complain = kenlm.ARPALoadComplain.NONE
        try:
            self._model = kenlm.Model(os.fsencode(path), quiet)
        except (OSError, UnicodeError) as error:  # KenLM's message may quote a binary file
            raise Problem(
                f"The language model {path} could not be read. It must be a whole ARPA or KenLM "
                "binary file, of order 2 to 6."
            ) from error

    def fluency(self, text: str) -> float:
        """Steen and Markert's f_LM, from 0 to 1: 1 / (1 - the mean log10 probability of a word).

        The end of the sentence counts as a word. Text with no words has a fluency of 0.
        """
        words = model_words(text)
        if not words:
            return 0.0
        return 1 / (1 - float(self._model.score(" ".join(words))) / (len(words) + 1))


def model_words(text: str) -> list[str]:
    """Words as the model has them, the same for "didn’t" and for the tokenised "did n't"."""
    return _WORD.findall(_DETACHED_ENDING.sub("", text.lower().replace("’", "'")))
