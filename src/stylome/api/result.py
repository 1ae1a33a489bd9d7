"""What every analysis returns."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from stylome.arguments import FilePath, checked
from stylome.errors import InputError, warn_caller
from stylome.report import export
from stylome.report.page import Page
from stylome.report.presenters import presenter_of
from stylome.report.record import Record
from stylome.runtime.context import running, warn
from stylome.runtime.files import replacing, write_folder

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

T = TypeVar("T", covariant=True)


@dataclass(frozen=True, repr=False)
class Result(Generic[T]):
    """An analysis's answer, with the record of how it was made. It shows itself in a notebook.

    The fields of `value` can be read directly, so `result.results` is `result.value.results`.

    Attributes
    ----------
    value : object
        The answer, as a frozen dataclass. Each analysis's docstring lists its main fields.
    record : Record
        The settings, inputs and warnings of the call.
    input_paths : frozenset of Path
        The files of the inputs, which `save` never replaces.

    Examples
    --------
    >>> result = stylome.features(stylome.Corpus(["the cat and the dog"]), top=2)
    >>> result.features
    ('the', 'and')
    >>> result.settings["top"]
    2
    """

    value: T
    record: Record
    input_paths: frozenset[Path]

    if not TYPE_CHECKING:  # a type checker would take any misspelt field for one of the value's

        def __getattr__(self, name):
            if name.startswith("_") or name == "value":
                raise AttributeError(name)
            return getattr(self.value, name)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *(name for name in dir(self.value) if not name.startswith("_"))})

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting in force, the version, the command that repeats it, and a hash of each input."""
        return self.record.settings

    @property
    def warnings(self) -> list[str]:
        """What may make the answer less reliable. Each was also issued as a `StylomeWarning`."""
        return list(self.record.warnings)

    @property
    def formats(self) -> list[str]:
        """The extensions that `save` takes for this result."""
        return export.formats_of(self.value)

    def page(self) -> Page:
        """Describe the answer, its evidence and its limits, as the terminal and the report do.

        Returns
        -------
        Page
            Its `answer` is the first sentence of the report.

        Examples
        --------
        >>> stylome.features(stylome.Corpus(["the cat and the dog"])).page().answer
        'The table has 1 text and 4 features.'
        """
        page: Page = presenter_of(self.value).page(self.value)
        return page

    def to_dict(self) -> dict[str, Any]:
        """Convert the result to plain Python values.

        Returns
        -------
        dict
            The object that a ".json" file holds, with `settings` and `warnings`.

        Examples
        --------
        >>> stylome.features(stylome.Corpus(["the cat and the dog"]), top=2).to_dict()["frequencies"]
        [[40.0, 20.0]]
        """
        return export.as_dict(self.value, self.record)

    def to_frame(self) -> "DataFrame":
        """Convert the result to a table.

        Returns
        -------
        pandas.DataFrame
            The table that a ".csv" file holds.

        Examples
        --------
        >>> stylome.features(stylome.Corpus({"note": "the cat and the dog"}), top=2).to_frame()
          document   the   and
        0     note  40.0  20.0
        """
        import pandas

        table = presenter_of(self.value).table(self.value)
        return pandas.DataFrame(list(table.rows), columns=list(table.columns))

    def to_bytes(self, extension: str) -> bytes:
        """Render the result in a file format, without writing a file.

        Parameters
        ----------
        extension : str
            One of `formats`, such as ".html". The dot may be left out.

        Returns
        -------
        bytes
            What `save` would write.

        Examples
        --------
        >>> stylome.features(stylome.Corpus({"note": "the cat and the dog"}), top=1).to_bytes(".csv").split()
        [b'document,the', b'note,40.0']
        """
        name = checked("extension", extension, str).lower().removeprefix(".")
        with _passing_warnings_on():
            return export.as_bytes(self.value, self.record, name and f".{name}")

    def plot(self) -> "Figure":
        """Draw the result's picture.

        Returns
        -------
        matplotlib.figure.Figure
            A new figure, which can be changed before it is saved.

        Examples
        --------
        >>> stylome.distances("messages").plot().savefig("distances.png")
        """
        with _passing_warnings_on():
            return export.as_figure(self.value, self.record)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the result to a file. An older file is replaced in one step, and an input never is.

        Parameters
        ----------
        path : str or path
            The file, whose extension picks one of `formats`. For `pan_predict` it is a folder.

        Examples
        --------
        >>> stylome.distances("messages").save("distances.csv")
        """
        target = Path(checked("path", path, FilePath))
        if folder_files := getattr(presenter_of(self.value), "folder_files", None):
            write_folder(target, folder_files(self.value), self.input_paths)
            return
        try:
            content = self.to_bytes(target.suffix)
        except InputError as error:
            raise InputError(error.advice.about(str(target))) from None
        with replacing(target, self.input_paths) as file:
            file.write(content)

    def __repr__(self) -> str:
        return f"<stylome result: {self.page().answer}>"

    def _repr_html_(self) -> str:
        from stylome.report.html import notebook_html

        with _passing_warnings_on():
            return notebook_html(self.page(), self.record)


@contextmanager
def _passing_warnings_on() -> Iterator[None]:
    """Pass what drawing warns of to a Python caller, and to the run of the command line or the app."""
    with running(warnings=[]) as drawing:
        yield
    for message in drawing.warnings:
        warn(message)
    warn_caller(drawing.warnings)
