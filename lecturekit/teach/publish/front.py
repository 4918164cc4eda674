"""The site's own pages: the first one, practice and review, and what there is to download."""

import re
from collections.abc import Mapping, Sequence
from html import escape

from lecturekit.courses import Course
from lecturekit.datasets import catalogue
from lecturekit.teach.publish import cells, reader
from lecturekit.teach.publish.downloads import BUNDLE
from lecturekit.teach.publish.layout import Layout, download, english, link, numbered
from lecturekit.teach.publish.lessons import Lesson

NOTEBOOKS = """
On this site the code has been run for you. In the notebooks you can change it, and analyse data of your own. They need a laptop or desktop computer.

If your class has a server, log in there: everything is ready, and you can stop reading.

## On your own computer

1. Install Python from python.org, unless you have it. Choose 3.14; 3.11 to 3.13 work too.
2. Get the `lecturekit` folder, which holds the file `course.py`. Your instructor has it, or the address to download it from.
{first_time}

The first time takes a few minutes and needs the internet. Then JupyterLab opens in your browser. Leave the terminal open while you work; Ctrl+C there stops the course.

## The next day

{next_day} Your work is in the folder `my-course`, and nothing that you write there is overwritten. The notebooks keep their own record of what you have solved, apart from this site's.
"""
DOUBLE_CLICK = "Double-click `open-on-windows.bat` or `open-on-mac.command` in the `lecturekit` folder. On Linux, type `python3 course.py` in a terminal there."
OUR_STEPS = f"""3. {DOUBLE_CLICK}

The folder holds {{bundle}} already, so there is nothing more to download."""
OWN_STEPS = """3. Download {bundle}, and unpack it into a folder called `lessons` inside that one.
4. Open a terminal in the `lecturekit` folder, and type the line below. On Windows, write `py` for `python3`.

```sh
python3 course.py start --lessons lessons
```"""
MEMORY = (
    '<p class="memory" lang="en"><span>Your answers and your place stay in this browser, and are sent nowhere.</span> '
    "<button data-forget>Forget them</button></p>"
)
PROBLEM = (
    '<p class="part" id="caption" lang="en" role="status"></p><div id="problem" tabindex="-1"></div>'
    '<p class="row" lang="en"><button id="next" hidden>Next problem</button></p>'
)


def _entry(lesson: Lesson, layout: Layout) -> str:
    question = re.search(r"^\*\*(.+)\*\*$", lesson.cells[0].source, re.M)
    return (
        f'<li data-lesson="{escape(lesson.name)}"><h3>{link(f"{lesson.name}.html", numbered(escape(lesson.title)))}</h3>'
        f'{cells.prose(question[1]) if question else ""}<p class="row" lang="en"><span class="marks"></span>'
        f'<span class="tally"></span>{layout.practice(lesson.name, "Practise")}</p></li>'
    )


def first_page(layout: Layout, lessons: Sequence[Lesson], explorer: str) -> str:
    course, named = layout.course, {lesson.name: lesson for lesson in lessons}
    start = f"{english('Begin with')} <span>{escape(lessons[0].title)}</span>"
    ways = link(f"{lessons[0].name}.html", start, ' class="button main" id="go-on"')
    if layout.practised:
        ways += link(layout.own("review"), "Review", ' class="button" id="review" lang="en" hidden')
    main = (
        f'<div class="opening"><div><h1>{escape(course.title)}</h1>{cells.prose(course.description)}'
        f'<p class="row">{ways}</p><p id="stopped"></p></div>{explorer}</div>'
    )
    for part, names in layout.parts():
        entries = "".join(_entry(named[name], layout) for name in names)
        main += f'<section><h2>{escape(part) or english("Lessons")}</h2><ul class="lessons">{entries}</ul></section>'
    return layout.page("index.html", course.title, main + MEMORY, "front")


def practice(layout: Layout) -> str:
    options = "".join(
        f'<option value="{escape(name)}">{escape(layout.lessons[name])}</option>'
        for name in layout.practised
    )
    return (
        f'<p class="row"><label>{english("Lesson")} <select id="lesson" autocomplete="off">{options}</select></label>'
        f'<a id="reread" href="index.html" lang="en">Read it</a></p>{PROBLEM}'
    )


def review() -> str:
    about = "A mixed set from the lessons that you have begun: first what you missed, then what is oldest."
    return f'<p lang="en">{about}</p>{PROBLEM}'


def data(titles: Mapping[str, str], others: Sequence[str]) -> str:
    html = '<p lang="en">Each file opens in a spreadsheet, in R or in any statistics program.</p>'
    for name, title in titles.items():
        file = download(f"datasets/{name}.csv", f"Download {name}.csv")
        about = cells.scrolling(catalogue(name)._repr_html_())
        html += (
            f'<section lang="en"><h2 id="{name}">{escape(title)}</h2><p class="row">{file}</p>'
            f'<details class="help"><summary>Columns, origin and terms</summary>{about}</details></section>'
        )
    html += '<h2 id="other-files" lang="en">Other files</h2>' * bool(others)
    return html + "".join(f'<p class="row">{download(name, escape(name))}</p>' for name in others)


def handouts(lessons: Sequence[Lesson]) -> str:
    return '<p lang="en">Handouts are made to be printed on A4.</p>' + "".join(
        f'<h2>{numbered(escape(each.title))}</h2><p class="row" lang="en">{"".join(reader.forms(each))}</p>'
        for each in lessons
    )


def notebooks(course: Course) -> str:
    steps = OUR_STEPS if course.is_ours else OWN_STEPS
    text = NOTEBOOKS.format(
        first_time=steps.format(bundle=download(BUNDLE, "this course's notebooks and data")),
        next_day="Open it in the same way." if course.is_ours else DOUBLE_CLICK,
    )
    return f'<div lang="en">{cells.prose(text)}</div>'
