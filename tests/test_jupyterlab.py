"""The course in real JupyterLab, started as a student starts it."""

import json
import re
import urllib.error
import urllib.request

import pytest
from pytest import approx
from scipy import stats

import lecturekit as lk
from tests import browser as lab
from tests.waiting import expect, until

OWN = """
from lecturekit.explore import Drag, Panel, Scene, Slider, explorer, points
from lecturekit.stats.correlation import pearson

@explorer(dots=Drag([0, 10, 10], [1, 2, 9]), fault=Slider("Fault", [0, 1]))
def three(dots, fault):
    1 / (1 - fault)
    return Scene([Panel([points(*dots, drag="dots")], (0, 10), (0, 10))], f"r = {pearson(*dots):.2f}.")

three()
"""
KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
# It returns once the cell has begun, since an interrupt that came sooner would be lost.
RUN_FOR_EVER = rf"""() => new Promise((begun) => {{
    const running = {KERNEL}.requestExecute({{ code: "print(flush=True)\nwhile True: pass" }});
    running.onIOPub = ({{ header }}) => header.msg_type === "stream" && begun();
}})"""
KERNEL_HAS_SETTING = f"""async (at) => {{
    const widgets = "__import__('ipywidgets').widgets.widget._instances.values()";
    const has = `any(getattr(w, 'setting', {{}}).get('at') == [${{at}}] for w in ${{widgets}})`;
    const reply = await {KERNEL}.requestExecute({{ code: "", silent: true, user_expressions: {{ has }} }}).done;
    return reply.content.user_expressions?.has?.data["text/plain"] === "True";
}}"""


@pytest.fixture(scope="module")
def served(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    for name in ("try", "saved"):
        calls = ["import lecturekit as lk", "lk.explore.correlation()", "lk.explore.outlier()", OWN]
        calls.append("lk.explore.fit_by_hand()")
        lab.write_notebook(folder / f"{name}.ipynb", *calls)
    with lab.serve("start", folder) as address:
        yield address


@pytest.fixture(scope="module")
def page(browser, served):
    page = browser.new_page(
        viewport={"width": 1200, "height": 2400}, device_scale_factor=2, has_touch=True
    )
    lab.open_notebook(page, served, "try.ipynb")
    lab.run_all(page)
    expect(page.locator(".lk-readout")).to_have_count(4)
    return page


def explorer(page, i):
    box = page.locator(".lk-explorer").nth(i)
    box.get_by_role("button", name="Reset").click()
    page.wait_for_timeout(500)
    return box, box.locator(".lk-readout")


def test_the_first_lesson_opens_with_no_pop_up_and_no_request_outside(browser, served):
    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(served)
    lab.wait_for_kernel(page)
    expect(page.locator(".jp-Notebook h1")).to_contain_text("Start here")
    expect(page.locator(".jp-Notebook img[alt*='Body fat against']")).to_be_visible()
    page.wait_for_timeout(2000)
    assert page.locator(".jp-Dialog, .Toastify__toast").count() == 0
    assert [url for url in requests if not re.match(r"http://127\.0\.0\.1|data:|blob:", url)] == []


def test_the_server_wants_its_token_and_offers_only_this_python(served):
    root, token = re.fullmatch(r"(http://[^/]+)/.*(token=\w+)", served).groups()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(f"{root}/api/contents")
    kernels = json.load(direct.open(f"{root}/api/kernelspecs?{token}"))["kernelspecs"]
    assert list(kernels) == ["python3"]


def test_an_explorer_hides_its_own_picture_without_jupyterlabs_classes(page):
    """As in an editor that nests its outputs in another way."""
    styles = page.locator(".lk-still + style")
    expect(styles).to_have_count(4)
    styles.evaluate_all("all => all.forEach((style) => (style.disabled = true))")
    expect(page.locator(".lk-still:visible")).to_have_count(0)
    styles.evaluate_all("all => all.forEach((style) => (style.disabled = false))")


def test_a_slider_changes_the_number_and_the_picture(page):
    box, readout = explorer(page, 0)
    expect(page.locator(".lk-still").first).to_be_hidden()
    assert lab.painted(box)["r"] == approx(0.5, abs=0.12)
    assert box.locator("canvas").evaluate("c => c.width / c.clientWidth") == approx(2, abs=0.01)
    box.get_by_role("slider", name="Correlation r").focus()
    for _ in range(28):
        page.keyboard.press("ArrowLeft")
    expect(readout).to_contain_text("r = −0.90 with n = 241")
    page.wait_for_timeout(500)  # time for a stale frame to arrive, if one could
    expect(readout).to_contain_text("r = −0.90")
    before = lab.painted(box)
    assert before["r"] == approx(-0.9, abs=0.08)
    box.get_by_role("button", name="New sample").click()
    until(lambda: lab.painted(box) != before, "The new sample was not painted")
    box.get_by_role("slider", name="Points n").press("End")
    expect(readout).to_contain_text("r = −0.90 with n = 10,000")
    assert lab.painted(box)["r"] == approx(-0.9, abs=0.08)
    expect(explorer(page, 0)[1]).to_contain_text("r = 0.50 with n = 241")


def test_a_point_is_dragged_by_mouse_finger_and_keys(page):
    box, readout = explorer(page, 1)
    men = lk.load("bodyfat").iloc[1:30]
    lab.drag(page, box, 80, 150)
    r = stats.pearsonr([80, *men.height], [150, *men.weight]).statistic
    expect(readout).to_contain_text(f"80 cm and 150 kg, Pearson's r = −{-r:.2f}")
    assert lab.screen_position(box) == approx(lab.screen_position(box, 80, 150), abs=1)
    touch = page.context.new_cdp_session(page)
    for kind, places in (
        ("touchStart", [(80, 150)]),
        ("touchMove", [(120, 90)]),
        ("touchMove", [(200, 60)]),
        ("touchEnd", []),
    ):
        fingers = [
            dict(zip("xy", lab.screen_position(box, *place), strict=True)) for place in places
        ]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(readout).to_contain_text("200 cm and 60 kg")
    box.get_by_role("button", name="the movable point").press("Shift+ArrowUp")
    expect(readout).to_contain_text("200 cm and 73 kg")
    expect(explorer(page, 1)[1]).to_contain_text("172 cm and 70 kg")


def test_a_handle_moves_its_slider_and_reset_brings_both_back(page):
    box, readout = explorer(page, 3)
    lab.drag(page, box, 181, 88)
    box.get_by_role("button", name="Handle: Slope").last.press("Shift+ArrowUp")
    expect(readout).to_have_text(lk.explore.fit_by_hand(level=88, slope=0.45).scene().readout)
    expect(box.locator(".lk-controls .value")).to_have_text(["88", "0.45"])
    expect(explorer(page, 3)[1]).to_have_text(lk.explore.fit_by_hand().scene().readout)
    expect(box.locator(".lk-controls .value")).to_have_text(["84", "0.20"])


def test_a_degenerate_position_and_a_fault_each_get_a_sentence(page):
    box, readout = explorer(page, 2)
    lab.drag(page, box, 10.2, 5)
    expect(readout).to_contain_text("'x' has the same value in every row")
    lab.drag(page, box, 0, 1)
    expect(readout).to_contain_text("r = 0.60")
    box.get_by_role("slider").press("End")
    expect(readout).to_contain_text("ZeroDivisionError")


def test_a_control_keeps_its_keys_but_not_the_one_that_runs_a_cell(page):
    box, readout = explorer(page, 0)
    active = "jupyterapp.shell.currentWidget.content.activeCellIndex"
    box.get_by_role("slider", name="Correlation r").press("ArrowUp")
    expect(readout).to_contain_text("r = 0.55")
    page.keyboard.press("Tab")
    expect(box.get_by_role("slider", name="Points n")).to_be_focused()
    assert page.evaluate(active) == 1
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{active} === 2")
    expect(readout).to_contain_text("r = 0.50")


def test_an_explorer_answers_while_a_cell_runs_and_stays_put_through_a_reload(page):
    box, readout = explorer(page, 0)
    page.evaluate(RUN_FOR_EVER)
    box.get_by_role("slider", name="Correlation r").press("Home")
    box.get_by_role("slider", name="Points n").press("Home")
    expect(readout).to_contain_text("r = −1.00 with n = 5.")
    page.evaluate(f"{KERNEL}.interrupt()")
    lab.command(page, "docmanager:save")
    until(lambda: page.evaluate(KERNEL_HAS_SETTING, [0, 0]), "The kernel was not told the setting")
    page.reload()
    expect(readout).to_contain_text("r = −1.00 with n = 5.")
    expect(box.locator(".lk-controls .value")).to_have_text(["−1.00", "5"])


def test_the_dark_theme_gets_light_ink(page):
    box, _ = explorer(page, 0)
    lab.command(page, "apputils:adaptive-theme")  # stop following the system, which is light
    page.wait_for_function("!jupyterapp.commands.isToggled('apputils:adaptive-theme')")
    page.evaluate(
        "void jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})"
    )
    page.wait_for_function("document.querySelector('.lk-canvas').parentNode.painter.dark === 1")
    assert lab.painted(box)["r"] == approx(0.5, abs=0.12)


def test_saved_and_opened_without_its_kernel_it_shows_the_picture(browser, served):
    page = browser.new_page(viewport={"width": 1200, "height": 2400})
    lab.open_notebook(page, served, "saved.ipynb")
    lab.run_all(page)
    lab.command(page, "docmanager:save")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    lab.open_notebook(page, served, "saved.ipynb")
    expect(page.get_by_text("model not found").first).to_be_attached()
    expect(page.get_by_text("model not found").first).to_be_hidden()
    expect(page.locator(".lk-still img").first).to_be_visible()
