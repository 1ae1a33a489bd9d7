"""One presenter for each kind of result: a module with `data`, `table` and `page`.

- `data(value)` is the JSON object, without the settings and warnings.
- `table(value)` is what `.csv` and `to_frame` hold.
- `page(value)` is what the terminal, the report and the figure show.
- `FORMATS`, if present, maps further file extensions to functions from the value and its record to text.
- `folder_files(value)`, if present, gives files by name: such a result is saved as a folder.
"""

from importlib import import_module
from types import ModuleType

# By the name of the result's class, so that showing one result imports no other analysis.
_PRESENTERS = {
    "Inspection": "inspection",
    "FrequencyTable": "features",
    "WordList": "wordlist",
    "Embedding": "embedding",
    "Distances": "distances",
    "Neighbours": "neighbours",
    "Network": "network",
    "Tree": "tree",
    "Map": "map",
    "Contrast": "contrast",
    "MeasureComparison": "measures",
    "PanScore": "pan_score",
    "PanAnswers": "pan_answers",
    "Verification": "verification",
    "Model": "model",
    "Attribution": "attribution",
    "Rolling": "rolling",
    "VerifierComparison": "verifiers",
    "ClassifierComparison": "classifiers",
}


def presenter_of(value: object) -> ModuleType:
    """Import and return the presenter module for a result's value."""
    return import_module(f"{__name__}.{_PRESENTERS[type(value).__name__]}")
