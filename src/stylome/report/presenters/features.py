"""Show a frequency table."""

from typing import Any

from stylome.advice import counted
from stylome.report.page import NamedRows, Page, Table
from stylome.vectors.frequencies import FrequencyTable
from stylome.vectors.table_files import stylo_text

FORMATS = {".txt": lambda value, _: stylo_text(value)}

_FEATURES_SHOWN = 8


def data(value: FrequencyTable) -> dict[str, Any]:
    return {
        "documents": [document.name for document in value.documents],
        "authors": [document.author for document in value.documents],
        "features": list(value.features),
        "frequencies": value.frequencies.tolist(),
        "totals": None if value.totals is None else value.totals.tolist(),
    }


def table(value: FrequencyTable, features: int | None = None) -> Table:
    rows = NamedRows([document.name for document in value.documents], value.cells, features)
    return Table("Frequencies, in per cent", ["document", *value.features[:features]], rows)


def page(value: FrequencyTable) -> Page:
    texts, features = counted(len(value.documents), "text"), counted(len(value.features), "feature")
    return Page(
        title="Frequency table",
        answer=f"The table has {texts} and {features}.",
        caveat="The first features are shown here. Save it as .csv for all of them, or as .txt for stylo.",
        evidence=[table(value, _FEATURES_SHOWN)],
        method="Each figure is a feature's count, in per cent of all of the text's features of that kind.",
    )
