"""Six models on five feature sets, cross-validated by entity.

python -m benchmarks.filter_models --data PATH
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.filter_rivals import CLASSIFIERS, RANKERS, Numbers
from newstext import Article, Document
from newstext.words import content_words
from relevance.evaluation import average, folds_by_entity, measure
from relevance.features import DOCUMENT_FEATURES, FEATURES, PROFILE_FEATURES
from relevance.rows import read_labelled
from relevance.training import commonest_outlets, labels_of, matrix_of

DIMENSIONS = 250
MEASURES = ("AUC", "precision@5", "F1@5", "accuracy", "precision", "recall", "F1")


def words_without_names(article: Article) -> list[str]:
    names = {word for name in Document(article).names for word in content_words(name.text)}
    return [word for word in content_words(article.text) if word not in names]


def feature_sets(matrix: Numbers, texts: list[list[str]], known: list[int]) -> dict[str, Numbers]:
    """The paper's five sets for all rows. Scales and dimensions come from the `known` rows."""
    vectorizer = CountVectorizer(analyzer=list, binary=True, min_df=3, dtype=np.float32)
    bags = vectorizer.fit([texts[index] for index in known]).transform(texts).toarray()
    reduced = PCA(DIMENSIONS, random_state=0).fit(bags[known]).transform(bags)
    scaled = make_pipeline(SimpleImputer(), StandardScaler()).fit(matrix[known]).transform(matrix)
    document = [FEATURES.index(name) for name in DOCUMENT_FEATURES]
    entity = [FEATURES.index(name) for name in PROFILE_FEATURES]
    return {
        "bag of words": reduced,
        "document": scaled[:, document],
        "+ entity": scaled[:, document + entity],
        "+ outlet": scaled,
        "all": np.hstack([scaled, reduced]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    parser.add_argument("--splits", type=int, default=3)
    options = parser.parse_args()
    rows, _ = read_labelled([options.data / "relevance"])
    matrix, labels = matrix_of(rows, commonest_outlets(rows)), labels_of(rows)
    texts = [words_without_names(row.article) for row in rows]
    names = [row.entity.name for row in rows]
    entities = np.array(names)

    scores: dict[tuple[str, str], Numbers] = defaultdict(
        lambda: np.zeros((options.splits, len(rows)))
    )
    for split in range(options.splits):
        for held_out in folds_by_entity(names, split):
            known = sorted(set(range(len(rows))) - set(held_out))
            for features, columns in feature_sets(matrix, texts, known).items():
                for model, rival in (CLASSIFIERS | RANKERS).items():
                    scorer = rival(columns[known], labels[known], entities[known])
                    scores[model, features][split, held_out] = scorer(columns[held_out])

    print(f"{'model':21}{'features':13}" + "".join(f"{name:>12}" for name in MEASURES))
    for (model, features), runs in sorted(scores.items(), key=lambda item: item[0][0].lower()):
        measured = average(measure(labels, run, names, 0.5) for run in runs)
        # A ranker's scores have no threshold.
        shown = MEASURES[:3] if model in RANKERS else MEASURES
        print(f"{model:21}{features:13}" + "".join(f"{measured[name]:12.3f}" for name in shown))


if __name__ == "__main__":
    main()
