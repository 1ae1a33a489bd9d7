"""Draw the most typical words of each side of a contrast as bars."""

from matplotlib.figure import Figure

from stylome.explore.contrasts import Contrast
from stylome.report.figures import style
from stylome.report.palette import AGAINST, FOR
from stylome.report.wording import shortened

_ROW_INCHES, _FRAME_INCHES = 0.17, 1.2
_LONGEST = 22


def draw_contrast(value: Contrast, caption: str) -> Figure:
    rows = max(map(len, value.shown))
    figure = style.blank_figure(height=rows * _ROW_INCHES + _FRAME_INCHES)
    panels = figure.subplots(1, 2, sharex=True)
    for axes, name, shown, colour in zip(panels, value.names, value.shown, (FOR, AGAINST), strict=True):
        style.styled(axes).barh(range(len(shown)), abs(value.scores[shown]), color=colour, height=0.7)
        axes.set_yticks(range(len(shown)), [shortened(value.words[place], _LONGEST) for place in shown])
        axes.set(ylim=(rows - 0.4, -0.6), xlabel=value.score)
        axes.tick_params(axis="y", length=0)
        axes.locator_params(axis="x", nbins=4)
        axes.set_title(
            shortened(name, _LONGEST), size=style.TEXT_SIZE, color=style.INK, loc="left", weight="bold"
        )
    return style.finish(figure, f"Segments of {value.segment:,} words. {caption}")
