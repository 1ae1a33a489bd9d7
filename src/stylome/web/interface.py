"""Put advice into the app's terms: an option is a control on the form, and an analysis is a question."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from stylome.advice import Advice, Analysis, Interface, Option, Phrase, Wording, worded
from stylome.web.questions import QUESTIONS
from stylome.web.settings import AUTOMATIC, Setting

_PLACES = {
    "inspect": "the page “Texts”",
    **{name: f"the question “{question.title}”" for name, question in QUESTIONS.items()},
}
_WITHOUT_CONTROL = {
    "encoding": "Choose the file's encoding under “How it is read”.",
    "text_column": "Choose the column of texts under “How it is read”.",
    "author_column": "Choose the column of authors under “How it is read”.",
    "skip_unreadable": "Mend or remove them on the page “Texts”.",
    "join": "Longer texts give firmer answers.",
    "where": "Choose fewer texts.",
    "sample": "Add more texts.",
    "segment": "Use longer texts.",
}
"""What to do instead, where a remedy needs an option that the app lacks."""


@dataclass(frozen=True)
class AppInterface(Interface):
    """The names that one page of the app has for options and analyses."""

    labels: Mapping[str, str] = field(default_factory=dict)
    """The label of each of the form's main controls, by the option that it sets."""
    settings: Mapping[str, Setting] = field(default_factory=dict)
    """The form's folded-away settings, by the option that each sets."""

    @classmethod
    def of(cls, question: str) -> "AppInterface":
        """Return the interface of a question's form."""
        own = QUESTIONS[question]
        return cls(own.labels, {setting.name: setting for setting in own.settings})

    def option(self, option: Option) -> str:
        if option.name in self.labels:
            return f"the choice “{self.labels[option.name]}”"
        setting = self.settings.get(option.name)
        name = f"“{setting.title if setting else option.name.replace('_', ' ').capitalize()}”"
        if option.value is None or option.value is True:
            return f"{name} (under Settings)" if setting else name
        if setting and setting.choices and option.value == AUTOMATIC:
            return f"{name} left at the default"
        value = setting.choices.get(str(option.value), option.value) if setting else option.value
        return f"{name} set to {value}"

    def analysis(self, analysis: Analysis) -> str:
        return _PLACES.get(analysis.name, "another analysis")

    def say(self, message: Wording) -> str:
        """Return a message as plain text, with no remedy that cannot be followed in the app."""
        return worded(self._adapted(message), self)

    def _adapted(self, message: Wording) -> Wording:
        if isinstance(message, Phrase):
            values = (self._adapted(v) if isinstance(v, Phrase | Advice) else v for v in message.values)
            return Phrase(message.template, *values)
        if not isinstance(message, Advice):
            return message
        remedy = self._adapted(message.remedy)
        if lacking := self._lacking(remedy):
            remedy = next((_WITHOUT_CONTROL[name] for name in lacking if name in _WITHOUT_CONTROL), "")
        return Advice(self._adapted(message.cause), remedy)

    def _lacking(self, value: object) -> list[str]:
        """Return the names of the options and analyses in a remedy that the app does not offer."""
        match value:
            case Option(name):
                offered = name in self.labels or (
                    name in self.settings and self.settings[name].takes(value.value)
                )
                return [] if offered else [name]
            case Analysis(name):
                return [] if name in _PLACES else [name]
            case Phrase():
                return [name for part in value.values for name in self._lacking(part)]
        return []


NO_FORM = AppInterface()
"""The interface of the pages that belong to no question."""
