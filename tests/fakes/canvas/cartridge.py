"""A course as the Common Cartridge that Canvas exports."""

from html import escape
from io import BytesIO
from zipfile import ZipFile

CANVAS = 'xmlns="http://canvas.instructure.com/xsd/cccv1p0"'
CONTENT_TYPES = {
    "Page": "WikiPage",
    "File": "Attachment",
    "Quiz": "Quizzes::Quiz",
    "Assignment": "Assignment",
}


def export_cartridge(course):
    files = {"course_settings/canvas_export.txt": "Exported by Canvas"}
    for name, root, inside in (
        ("course_settings", "course", f"<title>{escape(course.name)}</title>"),
        ("module_meta", "modules", _modules(course)),
        ("files_meta", "fileMeta", f"<files>{''.join(map(_file_settings, course.files.values()))}</files>"),
        ("learning_outcomes", "learningOutcomes", _outcomes(course)),
    ):
        files[f"course_settings/{name}.xml"] = f"<{root} {CANVAS}>{inside}</{root}>"
    resources = []
    for things, kind, write in (
        (course.pages, "webcontent", _page),
        (course.files, "webcontent", lambda file: (f"web_resources/{file.name}", file.content)),
        (course.quizzes, "associatedcontent/imscc_xmlv1p1/learning-application-resource", _quiz),
    ):
        for thing in things.values():
            name, files[name] = write(thing)
            href = f'href="{escape(name)}"'
            resources.append(
                f'<resource identifier="g{thing.id}" type="{kind}" {href}><file {href}/></resource>'
            )
    files["imsmanifest.xml"] = _manifest(course, "".join(resources))
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _items(course, module):
    things = course.pages | course.files | course.quizzes
    for item_type, content_id in module.items:
        thing = things[content_id]
        title = getattr(thing, "title", None) or getattr(thing, "name", None) or thing.settings["title"]
        yield f"g{module.id}i{content_id}", CONTENT_TYPES[item_type], f"g{content_id}", escape(title)


def _manifest(course, resources):
    modules = "".join(
        f'<item identifier="g{module.id}"><title>{escape(module.name)}</title>'
        + "".join(
            f'<item identifier="{item}" identifierref="{target}"><title>{title}</title></item>'
            for item, _, target, title in _items(course, module)
        )
        + "</item>"
        for module in course.modules.values()
    )
    return (
        f'<manifest identifier="g{course.id}" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1" '
        'xmlns:lom="http://ltsc.ieee.org/xsd/imsccv1p1/LOM/manifest">'
        "<metadata><schema>IMS Common Cartridge</schema><schemaversion>1.1.0</schemaversion><lom:lom>"
        f"<lom:general><lom:title><lom:string>{escape(course.name)}</lom:string></lom:title></lom:general>"
        '</lom:lom></metadata><organizations><organization identifier="org_1" structure="rooted-hierarchy">'
        f'<item identifier="LearningModules">{modules}</item></organization></organizations>'
        f"<resources>{resources}</resources></manifest>"
    )


def _modules(course):
    return "".join(
        f'<module identifier="g{module.id}"><title>{escape(module.name)}</title>'
        f"<workflow_state>{_state(module)}</workflow_state><items>"
        + "".join(
            f'<item identifier="{item}"><content_type>{content_type}</content_type><title>{title}</title>'
            f"<workflow_state>active</workflow_state><identifierref>{target}</identifierref></item>"
            for item, content_type, target, title in _items(course, module)
        )
        + "</items></module>"
        for module in course.modules.values()
    )


def _outcomes(course):
    return "".join(
        f'<learningOutcome identifier="outcome{number}"><title>{escape(text)}</title></learningOutcome>'
        for number, text in enumerate(course.outcomes)
    )


def _state(thing):
    return "active" if thing.published else "unpublished"


def _file_settings(file):
    return f'<file identifier="g{file.id}"><hidden>true</hidden></file>' if file.hidden else ""


def _page(page):
    state = _state(page)
    return f"wiki_content/page-{page.id}.html", (
        f'<html><head><meta charset="utf-8"/><title>{escape(page.title)}</title>'
        f'<meta name="identifier" content="g{page.id}"/><meta name="workflow_state" content="{state}"/>'
        f"</head><body>{page.body}</body></html>"
    )


def _quiz(quiz):
    """Only Classic multiple choice is written, which is enough to tell that a quiz was read."""
    items = [each for each in quiz.questions if each.get("question_type") == "multiple_choice_question"]
    return f"non_cc_assessments/g{quiz.id}.xml.qti", (
        '<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">'
        f'<assessment ident="g{quiz.id}" title="{escape(quiz.settings["title"])}">'
        f"<section>{''.join(map(_question, items))}</section></assessment></questestinterop>"
    )


def _question(question):
    def material(html):
        return f'<material><mattext texttype="text/html">{escape(html)}</mattext></material>'

    labels = "".join(
        f'<response_label ident="{answer["id"]}">'
        f"{material(answer['html'] or answer['text'])}</response_label>"
        for answer in question["answers"]
    )
    key = next(answer["id"] for answer in question["answers"] if answer["weight"] == 100)
    return (
        f'<item ident="g{question["id"]}" title="{escape(question["question_name"])}"><itemmetadata>'
        "<qtimetadata><qtimetadatafield><fieldlabel>question_type</fieldlabel>"
        "<fieldentry>multiple_choice_question</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>"
        f'<presentation>{material(question["question_text"])}<response_lid ident="response1" '
        f'rcardinality="Single"><render_choice>{labels}</render_choice></response_lid></presentation>'
        f'<resprocessing><respcondition><conditionvar><varequal respident="response1">{key}</varequal>'
        '</conditionvar><setvar action="Set" varname="SCORE">100</setvar>'
        "</respcondition></resprocessing></item>"
    )
