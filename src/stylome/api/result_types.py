"""The result of each analysis, as type checkers and editors see it.

At run time each is `Result`, which hands any other attribute on to its value. A type checker cannot follow
that, so for it each result also inherits the fields of its value. Where options decide between kinds of
value, it has the fields of them all.
"""

from typing import TYPE_CHECKING, Any

from stylome.api.result import Result

if TYPE_CHECKING:
    from stylome.attribution.answers import Attribution
    from stylome.attribution.hands import Rolling
    from stylome.corpus.inspection import Inspection
    from stylome.evaluation.classifiers import ClassifierComparison
    from stylome.evaluation.measures import MeasureComparison
    from stylome.evaluation.pan.answering import PanAnswers
    from stylome.evaluation.pan.scores import PanScore
    from stylome.evaluation.verifiers import VerifierComparison
    from stylome.explore.contrasts import Contrast
    from stylome.explore.maps import Map
    from stylome.explore.neighbours import Distances, Neighbours, Network
    from stylome.explore.trees import Tree
    from stylome.style.embedding import Embedding
    from stylome.vectors.frequencies import FrequencyTable, WordList
    from stylome.verification.case import Verification
    from stylome.verification.models.model import Model

    class InspectResult(Result[Inspection], Inspection): ...

    class FeaturesResult(Result[FrequencyTable | WordList], FrequencyTable, WordList): ...

    class EmbedResult(Result[Embedding], Embedding): ...

    class DistancesResult(Result[Distances | Neighbours | Network], Distances, Neighbours, Network): ...

    class ClusterResult(Result[Tree], Tree): ...

    class MapResult(Result[Map], Map): ...

    class ContrastResult(Result[Contrast], Contrast): ...

    class VerifyResult(Result[Verification], Verification): ...

    class TrainResult(Result[Model], Model): ...  # type: ignore[misc]  # `Result.to_bytes` comes first

    class AttributeResult(Result[Attribution], Attribution): ...

    class RollingResult(Result[Rolling], Rolling): ...

    class EvaluateResult(
        Result[VerifierComparison | ClassifierComparison | MeasureComparison],
        VerifierComparison,
        ClassifierComparison,
        MeasureComparison,
    ):
        authors: Any  # their names for the task "attribution", and their number for "measures"

    class PanPredictResult(Result[PanAnswers], PanAnswers): ...

    class PanScoreResult(Result[PanScore], PanScore): ...

else:
    InspectResult = FeaturesResult = DistancesResult = ClusterResult = MapResult = ContrastResult = Result
    VerifyResult = TrainResult = AttributeResult = RollingResult = EvaluateResult = Result
    EmbedResult = PanPredictResult = PanScoreResult = Result
