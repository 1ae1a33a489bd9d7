"""What every analysis returns."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from stylome.errors import InputError
from stylome.report import export
from stylome.report.page import Page
from stylome.report.presenters import presenter_of
from stylome.report.record import Record
from stylome.runtime.files import replacing, write_folder

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

T = TypeVar("T", covariant=True)


@dataclass(frozen=True, repr=False)
class Result(Generic[T]):
    """An analysis's answer, with the record of how it was made. The value's fields can be read directly."""

    value: T
    record: Record
    input_paths: frozenset[Path]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "value":
            raise AttributeError(name)
        return getattr(self.value, name)

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting in force, the version, the command that repeats it, and a hash of each input."""
        return self.record.settings

    @property
    def warnings(self) -> list[str]:
        return list(self.record.warnings)

    @property
    def formats(self) -> list[str]:
        """The extensions that `save` takes for this result."""
        return export.formats_of(self.value)

    def page(self) -> Page:
        """The answer, its evidence and its limits, as the terminal and the report show them."""
        page: Page = presenter_of(self.value).page(self.value)
        return page

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return export.as_dict(self.value, self.record)

    def to_frame(self) -> "DataFrame":
        """The table that `.csv` holds."""
        import pandas

        table = presenter_of(self.value).table(self.value)
        return pandas.DataFrame(list(table.rows), columns=list(table.columns))

    def to_bytes(self, extension: str) -> bytes:
        """What `save` would write to a file with this extension."""
        return export.as_bytes(self.value, self.record, extension.lower())

    def plot(self) -> "Figure":
        """The result's picture, as a Matplotlib figure."""
        return export.as_figure(self.value, self.record)

    def save(self, path: str | Path) -> None:
        """Write the format that the extension names. An older file is replaced at once; an input never is."""
        path = Path(path)
        if folder_files := getattr(presenter_of(self.value), "folder_files", None):
            write_folder(path, folder_files(self.value), self.input_paths)
            return
        try:
            content = self.to_bytes(path.suffix)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        with replacing(path, self.input_paths) as file:
            file.write(content)

    def __repr__(self) -> str:
        return f"<stylome result: {self.page().answer}>"

    def _repr_html_(self) -> str:
        from stylome.report.html import notebook_html

        return notebook_html(self.page(), self.record)
