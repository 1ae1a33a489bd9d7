"""`pan score`."""

from pathlib import Path

from stylome.api.call import Call, analysis
from stylome.evaluation.pan.scores import PanScore, score


@analysis()
def pan_score(call: Call, answers: str | Path, truth: str | Path) -> PanScore:
    """Score answers to a PAN task as PAN does. Each of the two may be a file or a folder."""
    return score(Path(answers), Path(truth))
