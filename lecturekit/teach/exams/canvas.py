"""A QTI 1.2 package in the shape that Canvas exports (lib/cc/qti): one group for each question."""

import base64
import hashlib
import io
import zipfile
from xml.etree.ElementTree import Element

from lecturekit.teach.exams.items import Item
from lecturekit.teach.exams.trees import add, document

QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
MANIFEST = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
SETTINGS = "http://canvas.instructure.com/xsd/cccv1p0"
SETTINGS_RESOURCE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
TYPES = {
    "choice": "multiple_choice_question",
    "several": "multiple_answers_question",
    "number": "numerical_question",
    "essay": "essay_question",
}
RESPONSE = "response1"


def _field(metadata: Element, label: str, entry: object) -> None:
    field = add(metadata, "qtimetadatafield")
    add(field, "fieldlabel", label)
    add(field, "fieldentry", entry)


def _html(parent: Element, html: str, under: str = "material") -> None:
    add(parent, f"{under}/mattext", f"<div>{html}</div>", texttype="text/html")


def _condition(rules: Element, right: bool = False, feedback: str = "") -> Element:
    """Add a rule, and return the place for what it asks of the answer."""
    rule = add(rules, "respcondition", **{"continue": "No" if right else "Yes"})
    test = add(rule, "conditionvar")
    if right:
        add(rule, "setvar", 100, action="Set", varname="SCORE")
    if feedback:
        add(rule, "displayfeedback", feedbacktype="Response", linkrefid=feedback)
    return test


def _options(shown: Element, rules: Element, item: Item) -> dict[str, str]:
    many = item.kind == "several"
    response = add(
        shown, "response_lid", ident=RESPONSE, rcardinality="Multiple" if many else "Single"
    )
    choices, feedback = add(response, "render_choice"), {}
    numbered = list(enumerate(item.options, 1))
    for ident, option in numbered:
        _html(
            add(choices, "response_label", ident=str(ident)),
            f"<b>{option.letter}.</b> {option.html}",
        )
        add(_condition(rules, feedback=f"{ident}_fb"), "varequal", ident, respident=RESPONSE)
        feedback[f"{ident}_fb"] = option.feedback
    test = _condition(rules, right=True)
    test = add(test, "and") if many else test
    for ident, option in numbered:
        if option.right or many:
            add(test, "varequal" if option.right else "not/varequal", ident, respident=RESPONSE)
    return feedback


def _typed(shown: Element, rules: Element, item: Item) -> dict[str, str]:
    response = add(shown, "response_str", ident=RESPONSE, rcardinality="Single")
    box = add(response, "render_fib", **({"fibtype": "Decimal"} if item.ranges else {}))
    add(box, "response_label", ident="answer1")
    # The importer counts every range as wholly right, so the slips can only be told of.
    for each in (each for each in item.ranges if each.credit == 1):
        test = _condition(rules, right=True)
        add(test, "vargte", f"{each.low:.12f}", respident=RESPONSE)
        add(test, "varlte", f"{each.high:.12f}", respident=RESPONSE)
    if not item.slips:
        return {}
    add(_condition(rules, feedback="general_incorrect_fb"), "other")
    return {"general_incorrect_fb": item.slips}


def _item(group: Element, ident: str, title: str, item: Item) -> None:
    node = add(group, "item", ident=ident, title=title)
    metadata = add(node, "itemmetadata/qtimetadata")
    _field(metadata, "question_type", TYPES[item.kind])
    _field(metadata, "points_possible", f"{item.points:g}")
    shown, rules = add(node, "presentation"), add(node, "resprocessing")
    _html(shown, item.with_pictures("%24IMS-CC-FILEBASE%24/figures/{}".format))
    add(rules, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    add(_condition(rules, feedback="general_fb"), "other")
    feedback = (_options if item.options else _typed)(shown, rules, item)
    for name, html in ({"general_fb": item.solution} | feedback).items():
        _html(add(node, "itemfeedback", ident=name), html, "flow_mat/material")


def _assessment(ident: str, title: str, groups: dict[str, list[Item]]) -> Element:
    root = Element("questestinterop", xmlns=QTI)
    assessment = add(root, "assessment", ident=ident, title=title)
    _field(add(assessment, "qtimetadata"), "cc_maxattempts", 1)
    sections = add(assessment, "section", ident="root_section")
    for number, (name, items) in enumerate(groups.items(), 1):
        # Canvas may show a question's title, which would say what skill it needs.
        group = add(sections, "section", ident=f"{ident}q{number}", title=name)
        selection = add(group, "selection_ordering/selection")
        add(selection, "selection_number", 1)
        add(selection, "selection_extension/points_per_item", f"{items[0].points:g}")
        for variant, item in enumerate(items, 1):
            _item(group, f"{ident}q{number}v{variant}", f"Question {number}", item)
    return root


def _settings(ident: str, title: str, points: float, description: str) -> Element:
    """It arrives unpublished, with one attempt, and shows no result until the instructor allows."""
    quiz = Element("quiz", identifier=ident, xmlns=SETTINGS)
    settings = {
        "title": title,
        "description": description,
        "quiz_type": "assignment",
        "points_possible": f"{points:g}",
        "shuffle_answers": "false",
        "allowed_attempts": 1,
        "hide_results": "always",
        "show_correct_answers": "false",
        "available": "false",
    }
    for name, value in settings.items():
        add(quiz, name, value)
    return quiz


def _manifest(ident: str, pictures: list[str]) -> Element:
    root = Element("manifest", identifier=f"{ident}m", xmlns=MANIFEST)
    metadata = add(root, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(root, "organizations")
    resources = add(root, "resources")
    quiz = add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2")
    add(quiz, "file", href=f"{ident}/{ident}.xml")
    add(quiz, "dependency", identifierref=f"{ident}r0")
    others = {f"{ident}/assessment_meta.xml": SETTINGS_RESOURCE} | dict.fromkeys(
        pictures, "webcontent"
    )
    for number, (path, kind) in enumerate(others.items()):
        resource = add(resources, "resource", identifier=f"{ident}r{number}", type=kind, href=path)
        add(resource, "file", href=path)
    return root


def export(title: str, groups: dict[str, list[Item]], formulas: str) -> bytes:
    items = [item for group in groups.values() for item in group]
    # Canvas overwrites a quiz that has the same identifier, so a resit must have its own.
    ident = "g" + hashlib.sha256("".join(item.digest for item in items).encode()).hexdigest()[:32]
    pictures = {f"figures/{n}": base64.b64decode(d) for i in items for n, d in i.pictures.items()}
    points = sum(group[0].points for group in groups.values())
    contents = pictures | {
        "imsmanifest.xml": document(_manifest(ident, list(pictures))),
        f"{ident}/{ident}.xml": document(_assessment(ident, title, groups)),
        f"{ident}/assessment_meta.xml": document(_settings(ident, title, points, formulas)),
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as package:
        for name, content in contents.items():
            package.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
