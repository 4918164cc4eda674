"""Firefox, and WebKit, which is Safari's engine. Playwright drives only its own builds of these.

Selenium is given the path of each driver, so it never starts the manager that would download one.
"""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import NoSuchFrameException
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.waiting import DECK_IS_READY, PATIENCE

PHONE, LAPTOP = (375, 700), (1280, 720)
PROGRAMS = {"firefox": ("firefox-esr", "geckodriver"), "webkit": ("WebKitWebDriver", "Xvfb")}
FIREFOX_SETTINGS = {
    "network.dns.disabled": True,  # the tests use 127.0.0.1, and nothing else can be reached
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.telemetry.enabled": False,
    "ui.prefersReducedMotion": 1,
}
# WebDriver tells of no error in a page's script, so each call listens for those before the next.
CALL = """if (!window.faults) {
    window.faults = [];
    addEventListener("error", (event) => window.faults.push(event.message));
    addEventListener("unhandledrejection", (event) => window.faults.push(event.reason));
}
if (window.faults.length) throw new Error(window.faults.join());
const it = %s;
return typeof it === "function" ? it(...arguments) : it;"""
# Clear of the bars at the top and the foot. Without the wheel, a lesson would go back to the reader's place.
# A page still shifts for two frames after its fonts have come, and a click aimed meanwhile would miss.
SCROLL_TO = """async (el) => {
    dispatchEvent(new Event("wheel"));
    if (!el.closest(".reveal")) el.scrollIntoView({ block: "center" });
    for (let still = 0, last; still < 3; ) {
      await new Promise(requestAnimationFrame);
      const place = JSON.stringify(el.getBoundingClientRect());
      [still, last] = [place === last ? still + 1 : 0, place];
    }
}"""
LOADED = f"document.readyState === 'complete' && (!window.Reveal || {DECK_IS_READY})"


def _firefox(env, stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    for name, value in FIREFOX_SETTINGS.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(shutil.which("geckodriver"), env=env)
    return webdriver.Firefox(options, service)


def _webkit(env, stack):
    """It has no headless mode, so it gets a screen that nobody sees."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
    screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(screen.terminate)
    env["DISPLAY"] = f":{screen.stdout.readline().strip()}"
    options = webdriver.WebKitGTKOptions()
    (options.binary_location,) = map(str, Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"))
    for argument in (
        "--automation",
        "--javascript-can-open-windows-automatically=true",
        "--features=-PopoverAttribute",  # iOS 16 has none
    ):
        options.add_argument(argument)
    service = WebKitService(shutil.which("WebKitWebDriver"), env=env)
    return webdriver.WebKitGTK(options, service)


@contextmanager
def running(name, home):
    with ExitStack() as stack:
        start = {"firefox": _firefox, "webkit": _webkit}[name]
        yield Browser(stack.enter_context(start(os.environ | {"HOME": str(home)}, stack)))


class Browser:
    def __init__(self, driver):
        self.driver = driver
        driver.set_script_timeout(PATIENCE)
        self.first = self.current = driver.current_window_handle

    def switch(self, handle):
        if handle != self.current:
            self.driver.switch_to.window(handle)
            self.current = handle
        return self.driver

    def opened_by(self, action):
        before = set(self.driver.window_handles)
        action()
        wait = WebDriverWait(self.driver, PATIENCE, 0.05)
        (handle,) = wait.until(lambda driver: set(driver.window_handles) - before)
        return Window(self, handle)

    def open(self, address, size=LAPTOP):
        """In a pop-up, since a window with a toolbar cannot be as narrow as a phone."""
        script = "open('about:blank', '', 'popup,width={},height={}')".format(*size)
        window = self.opened_by(lambda: self.switch(self.first).execute_script(script))
        return window.go(address)

    def close_windows(self):
        for handle in set(self.driver.window_handles) - {self.first}:
            self.switch(handle).close()
        self.switch(self.first)


class Window:
    """Whatever takes a CSS selector waits until there is such an element."""

    def __init__(self, browser, handle):
        self.browser, self.handle = browser, handle

    @property
    def driver(self):
        return self.browser.switch(self.handle)

    def evaluate(self, script, *arguments):
        """The value of an expression, or what a function gives for these arguments."""
        return self.driver.execute_script(CALL % script, *arguments)

    def until(self, script, *arguments):
        # WebKit's click does not wait for a link's page, so a look may fall on the one that leaves.
        wait = WebDriverWait(self, PATIENCE, 0.05, [NoSuchFrameException])
        return wait.until(lambda _: self.evaluate(script, *arguments), f"{script} {arguments}")

    def go(self, address):
        self.driver.get(address if isinstance(address, str) else address.as_uri())
        return self.loaded()

    def reload(self):
        self.driver.refresh()
        return self.loaded()

    def loaded(self):
        self.until(f"location.href !== 'about:blank' && {LOADED}")
        self.evaluate("document.fonts.ready.then(() => {})")
        return self

    def find(self, selector):
        return self.until("(selector) => document.querySelector(selector)", selector)

    def shows(self, selector, words):
        script = """(selector, words) => [...document.querySelectorAll(selector)]
            .some((el) => el.checkVisibility() && el.textContent.includes(words))"""
        self.until(script, selector, words)

    def reach(self, selector):
        found = self.find(selector)
        self.evaluate(SCROLL_TO, found)
        return found

    def click(self, selector):
        self.reach(selector).click()

    def type(self, selector, *keys):
        self.reach(selector).send_keys(*keys)

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def drag(self, selector, right, down):
        """From the middle of an element, by so many pixels."""
        hand = ActionChains(self.driver, duration=0).click_and_hold(self.reach(selector))
        for _ in range(4):
            hand.move_by_offset(right // 4, down // 4)
        hand.release().perform()
