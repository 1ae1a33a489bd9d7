"""Word's fields. Each has a code, which is never shown, and a result, which may be a generated list."""

from dataclasses import dataclass, field

from stylome.corpus.formats.markup import IGNORED, Role, attribute, local_name
from stylome.corpus.formats.safe_xml import Element
from stylome.corpus.formats.styles import generated_list


@dataclass
class _Field:
    start: int
    """How many texts came before it."""
    code: list[str] = field(default_factory=list)
    result_role: Role | None = None
    in_result: bool = False

    def end_part(self) -> Role | None:
        """End the code, or else the result. Return the role of its texts if they are left out."""
        if self.in_result:
            return self.result_role
        self.in_result, self.result_role = True, generated_list("".join(self.code))
        return IGNORED


def field_roles(body: Element) -> dict[Element, Role]:
    """Return the roles of the texts that are codes of fields, tables of contents or indexes."""
    found = dict.fromkeys(body.iter("{*}instrText"), IGNORED)
    for simple in body.iter("{*}fldSimple"):
        if role := generated_list(attribute(simple, "instr")):
            found[simple] = role
    # A field is no element: it runs from one mark to another, across paragraphs, and may hold others.
    texts: list[Element] = []
    fields: list[_Field] = []
    for element in body.iter("{*}fldChar", "{*}instrText", "{*}t"):
        tag = local_name(element)
        if tag == "fldChar" and attribute(element, "fldCharType") == "begin":
            fields.append(_Field(len(texts)))
        elif fields and tag == "t":
            texts.append(element)
        elif fields and tag == "instrText":
            fields[-1].code.append(element.text or "")
        elif fields:
            last = fields.pop() if attribute(element, "fldCharType") == "end" else fields[-1]
            if role := last.end_part():
                found |= dict.fromkeys(texts[last.start :], role)
                del texts[last.start :]
    return found
