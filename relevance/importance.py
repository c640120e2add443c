"""A chart of what the model relies on."""

from collections import Counter
from pathlib import Path

from newstext import Problem
from relevance.features import FEATURES, OUTLET_FEATURES
from relevance.model import Model


def importances(model: Model) -> dict[str, float]:
    """Each feature's share of the trees' gain, greatest first. The outlets count as one."""
    gains: Counter[str] = Counter()
    for name, gain in zip(FEATURES, model.booster.feature_importance("gain"), strict=True):
        gains["WEBDOMAIN" if name in OUTLET_FEATURES else name] += gain
    return {name: float(gain / (gains.total() or 1)) for name, gain in gains.most_common()}


def plot_importances(model: Model, path: Path) -> None:
    """A bar chart, in the format that the file's ending names."""
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise Problem("Plots need matplotlib: pip install 'entity-timelines[plot]'.") from None

    shares = dict(reversed(importances(model).items()))
    figure = Figure(figsize=(7, 0.2 * len(shares) + 1), layout="constrained")
    axes = figure.subplots()
    axes.barh(list(shares), [100 * share for share in shares.values()])
    axes.set(
        xlabel="share of the gain, %", title="What the relevance model relies on", ymargin=0.01
    )
    axes.tick_params(axis="y", labelsize=8)
    try:
        figure.savefig(path)
    except (OSError, ValueError) as error:
        raise Problem(f"Cannot write the plot to {path}: {error}") from None
