// Starts a deck on reveal.js, and sees that keys and clickers turn its pages.

const SHORT = new URLSearchParams(location.search).has("short");
const sharedExplorers = [...document.querySelectorAll(".slides .lk-explorer")];

document.body.dataset.role = ROLE;
mountAll(document);
sharedExplorers.forEach((box, i) => {
  box.dataset.preventSwipe = "";
  shareExplorer(box, `explorer:${i}`);
});
if (SHORT) document.querySelectorAll("[data-optional]").forEach((slide) => slide.remove());

const CLICKER = { PageDown: true, PageUp: false }; // whether each key goes forward
const TURNS = [...Object.keys(CLICKER), "ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp", " "];

// A clicker sends Page Down and Page Up, and those turn the page whatever has the focus.
addEventListener("keydown", (event) => {
  const held = document.activeElement !== document.body, leaves = event.key === "Escape" && held;
  const turns = event.key in CLICKER || (cover() && !held && TURNS.includes(event.key));
  if (!turns && !leaves) return;
  event.preventDefault();
  event.stopPropagation();
  document.querySelector("dialog[open]")?.close();
  document.activeElement.blur();
  if (turns) turn(CLICKER[event.key]);
}, true);
// Other clickers send arrows, so a control that was touched hands the keys back at once.
for (const type of ["pointerup", "click"]) {
  addEventListener(type, (event) => {
    if (type === "click" && !event.pointerType && !event.detail) return; // a key pressed it
    setTimeout(() => document.activeElement.matches("textarea, select, input[type=text]") || document.activeElement.blur());
  });
}
let pointed = false;
addEventListener("pointerdown", () => (pointed = true), true);
addEventListener("keydown", () => (pointed = false), true);
addEventListener("change", ({ target }) => pointed && target.matches("select") && target.blur());

function onKey(key, description, action) {
  Reveal.addKeyBinding({ keyCode: key.charCodeAt(0), key, description }, (event) => {
    event.preventDefault();
    action(event);
  });
}

// Only what is on the slide is inert, so that the slide itself takes a click in the overview.
function arrive() {
  const current = Reveal.getCurrentSlide(), overview = Reveal.isOverview();
  for (const slide of Reveal.getSlides()) {
    const sheet = slide.querySelector(".sheet");
    sheet.inert = overview || slide !== current;
    if (overview ? !sheet.style.length : slide === current) fit(slide);
  }
}

// As many columns as rows. The up and down arrows move by a row.
function arrangeOverview() {
  const count = Reveal.getTotalSlides(), across = Math.ceil(Math.sqrt(count));
  document.body.style.setProperty("--across", across);
  addEventListener("keydown", ({ key }) => {
    const to = Reveal.getIndices().h + { ArrowDown: across, ArrowUp: -across }[key];
    if (Reveal.isOverview() && to >= 0 && to < count) Reveal.slide(to);
  });
}

// After a rehearsal. Other scripts put back what is theirs when they hear "lk-afresh".
function startAfresh() {
  sharedExplorers.forEach((box, i) => shared.reset(`explorer:${i}`));
  shared.reset("began", Date.now());
  dispatchEvent(new Event("lk-afresh"));
  Reveal.slide(0, 0, -1);
}

// Other scripts add to the deck once this is kept.
const deckReady = Reveal.initialize({
  width: 1280, height: 720, margin: 0, maxScale: 4, minScale: 0.05, center: false, transition: "none",
  controls: false, slideNumber: "c/t", scrollActivationWidth: 0, postMessage: false,
  hash: ROLE === "room", respondToHashChanges: ROLE === "room", embedded: ROLE === "speaker",
  keyboard: ROLE !== "preview",
  keyboardCondition: () => !document.activeElement.matches("input, select, button, summary, canvas"),
}).then(() => {
  ["slidechanged", "resize", "overviewshown", "overviewhidden"].forEach((type) => Reveal.on(type, arrive));
  Reveal.registerKeyboardShortcut("Tab", "Go to a slider, option or cell; Esc leaves it");
  Reveal.registerKeyboardShortcut("Shift + R", "Start afresh, after a rehearsal");
  addEventListener("keydown", ({ key, shiftKey, ctrlKey, metaKey, target }) => {
    if (key === "R" && shiftKey && !ctrlKey && !metaKey && target === document.body) startAfresh();
  });
  if (ROLE === "room") onKey("S", "Open the speaker's window", openSpeakerWindow);
  if (ROLE === "speaker") addSpeakerView();
  arrangeOverview();
  followSteps();
  addEventListener("load", arrive);
  document.fonts.load('1em "Latin Modern Math"').then(arrive);
  arrive();
});
