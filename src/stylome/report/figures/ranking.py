"""Draw the candidates' probabilities: bars for one questioned text, and a heat map for several."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from stylome.attribution.answers import DECISIVE, Answer
from stylome.report.figures import style
from stylome.report.figures.matrix import draw_shares
from stylome.report.palette import FOR, NEUTRAL
from stylome.report.wording import chance, distinct

_MOST_BARS, _MOST_ROWS, _MOST_COLUMNS = 10, 50, 20
_NONE = "none of them"


def draw_ranking(answers: Sequence[Answer], caption: str) -> Figure:
    return _bars(answers[0], caption) if len(answers) == 1 else _shades(answers, caption)


def _bars(answer: Answer, caption: str) -> Figure:
    bars = [(name, probability, FOR) for name, probability in answer.ranking[:_MOST_BARS]]
    if answer.none_probability:
        bars.append((_NONE, answer.none_probability, NEUTRAL))
    names, chances, colours = zip(*bars, strict=True)
    figure, axes = style.new_figure(height=0.9 + 0.26 * len(bars))
    axes.axvline(DECISIVE, color=style.FAINT, linewidth=1, zorder=0)
    drawn = axes.barh(range(len(bars)), chances, 0.65, color=colours)
    axes.bar_label(drawn, list(map(chance, chances)), padding=3, size=style.LABEL_SIZE, color=style.INK)
    axes.set_yticks(range(len(bars)), distinct(names))
    axes.set(
        xlim=(0, 1.08), ylim=(len(bars) - 0.5, -0.5), xlabel="Probability (a verdict begins at the line)"
    )
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return style.finish(figure, caption)


def _shades(answers: Sequence[Answer], caption: str) -> Figure:
    shown = answers[:_MOST_ROWS]
    totals: Counter[str] = Counter()
    for answer in shown:
        totals.update(dict(answer.ranking))
    names = [name for name, _ in totals.most_common(_MOST_COLUMNS)]
    chances = np.array([[*map(dict(answer.ranking).get, names), answer.none_probability] for answer in shown])
    if len(shown) < len(answers) or len(names) < len(totals):
        caption = f"The first {len(shown)} texts and the {len(names)} likeliest candidates. {caption}"
    return draw_shares(
        chances, [answer.document.name for answer in shown], [*names, _NONE], "Probability", caption
    )
