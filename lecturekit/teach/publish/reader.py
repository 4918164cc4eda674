"""A lesson's reading page: its text, with explorers that move and questions that answer."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

from lecturekit.exercises import views
from lecturekit.explore import Explorer
from lecturekit.teach.publish import cells, glossary, narrow, search
from lecturekit.teach.publish.layout import Layout, download, english, link, numbered
from lecturekit.teach.publish.lessons import Lesson, for_pages

# On a slow line, an explorer is drawn while the rest of the page is still on its way.
AT_ONCE = "<script>mountAll(document)</script>"


def forms(lesson: Lesson) -> list[str]:
    """Links to the lesson's other forms."""
    slides = f"{lesson.name}-slides.html"
    links = [link(slides, "Slides")]
    if any(cell.optional for cell in lesson.cells):
        links.append(link(slides, "Slides without ♣", ending="?short"))
    return [
        *links,
        link(f"{lesson.name}-handout.html", "Handout"),
        link(f"{lesson.name}-solutions.html", "Handout with solutions"),
        download(lesson.path.name, "Notebook"),
    ]


def _distinct_headings(blocks: Sequence[str]) -> list[str]:
    seen = Counter(["main", "contents", "search"])  # the layout has these

    def renamed(match: re.Match[str]) -> str:
        seen[match[2]] += 1
        return f'{match[1]}{match[2]}{f"-{seen[match[2]]}" * (seen[match[2]] > 1)}"'

    return [re.sub(r'(<h\d id=")([^"]*)"', renamed, block) for block in blocks]


def _with_title_set(html: str) -> str:
    """The title's number stands apart, and a bold question under it leads the page."""
    html = re.sub(r"(<h1[^>]*>)(.*?)</h1>", lambda m: f"{m[1]}{numbered(m[2])}</h1>", html, count=1)
    return re.sub(
        r"</h1>\s*<p><strong>((?:(?!</strong>).)*)</strong></p>",
        r'</h1><p class="lead">\1</p>',
        html,
    )


def _standing(lesson: Lesson, layout: Layout) -> str:
    """Where `progress.js` says what is solved, with the way to practice."""
    links = layout.practice(lesson.name, "Practise this lesson", ' class="button main"')
    links += link(layout.own("review"), "Review", ' class="button"') * bool(layout.practised)
    links += link("index.html", "All lessons", ' class="button"')
    return (
        f'<aside class="standing" lang="en" aria-label="Your progress" data-lesson="{escape(lesson.name)}">'
        f'<p class="tally"></p><p class="marks"></p><p class="row">{links}</p></aside>'
    )


def _ending(lesson: Lesson, layout: Layout, edition: str) -> str:
    names, turns = list(layout.lessons), ""
    for step, rel, words in ((-1, "prev", "Previous"), (1, "next", "Next")):
        if 0 <= (i := names.index(lesson.name) + step) < len(names):
            label = f'<small lang="en">{words}</small> {escape(layout.lessons[names[i]])}'
            turns += link(f"{names[i]}.html", label, f' rel="{rel}"')
    return (
        f'<div class="turn">{turns}</div><div class="forms" lang="en"><p class="row">{"".join(forms(lesson))}</p>'
        f"<p>The code on this page has been run for you. To change it, "
        f"{link(layout.own('notebooks'), 'get the notebooks running')}. Edition {edition}.</p></div>"
    )


@dataclass(frozen=True)
class Reading:
    """A lesson's text as HTML, and what the rest of the site needs to know of it."""

    blocks: list[str]
    questions: list[str]  # the keys of those that a page can judge
    terms: set[glossary.Term]
    passages: list[search.Passage]
    sections: str

    @classmethod
    def of(
        cls,
        lesson: Lesson,
        layout: Layout,
        mounts: Mapping[Explorer, str],
        terms: Sequence[glossary.Term],
    ) -> "Reading":
        kept, medium = for_pages(lesson.cells), cells.Medium(lambda each: mounts[each] + AT_ONCE)
        # Only what the author wrote is linked and searched: no output, and so no answer.
        texts = [cells.prose(cell.source) if cell.kind == "markdown" else "" for cell in kept]
        texts, used = glossary.link(_distinct_headings(texts), terms, lesson.key)
        standing = _standing(lesson, layout)
        blocks = [
            standing if cell.leads_on else text or medium.cell(cell)
            for cell, text in zip(kept, texts, strict=True)
        ]
        searched = "".join(
            cells.prose(views.wording(cell.question)) if cell.question else text
            for cell, text in zip(kept, texts, strict=True)
        )
        asked = [cell.question for cell in kept if cell.question and cell.question.lookup()]
        sections = "".join(
            f'<li><a href="#{anchor}">{escape(search.words(heading))}</a></li>'
            for anchor, heading in re.findall(r'(?s)<h2 id="([^"]*)">(.*?)</h2>', "".join(texts))
        )
        return cls(
            blocks if standing in blocks else [*blocks, standing],
            list(dict.fromkeys(map(cells.key_of, asked))),
            used,
            search.passages(f"{lesson.name}.html", lesson.title, searched),
            f'<ul class="sections">{sections}</ul>' * bool(sections),
        )

    def page(self, lesson: Lesson, layout: Layout, edition: str) -> str:
        part = escape(layout.course.lesson(lesson.name).part) or english("Lesson")
        main = narrow.fitted(_with_title_set("".join(self.blocks)))
        main = f'<p class="part">{part}</p>{main}{_ending(lesson, layout, edition)}'
        return layout.page(f"{lesson.name}.html", lesson.title, main, "lesson", self.sections)
