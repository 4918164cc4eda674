// Cells that can be edited and run. Python decides what each shows; the text is the windows' own.

const SCRATCH = -1; // as in editors.py
const SMALLEST_TYPE = 0.75; // below this, a long output scrolls instead
const scratch = document.querySelector("dialog");
const liveCells = [...document.querySelectorAll(".live")];
const askPython = (request) => post("cells", request).catch(() => null); // the status line says why not
const numberOf = (cell) => Number(cell.dataset.cell);
const shownCells = () => [...Reveal.getCurrentSlide().querySelectorAll(".live:not(.fragment:not(.visible) *)")];

// After the last cell that the room can see or, on a slide with none, after the slide.
function scratchPlace() {
  const last = shownCells().at(-1);
  return last ? numberOf(last) + 1 : Number(Reveal.getCurrentSlide().dataset.place);
}

function fitCells() {
  const sheet = Reveal.getCurrentSlide().querySelector(".sheet");
  if (Reveal.isOverview() || !sheet.querySelector(".live")) return;
  sheet.classList.remove("long");
  const hopeless = sheet.offsetHeight > 3 * SHEET_HEIGHT; // and slow to try at every size
  if (!hopeless) fit();
  if (!hopeless && sheet.style.getPropertyValue("--scale") >= SMALLEST_TYPE) return;
  sheet.classList.add("long");
  fit();
}

// The deck has just fitted the slide, which is enough for most.
function fitIfLong() {
  const sheet = Reveal.getCurrentSlide().querySelector(".sheet");
  if (sheet.matches(".long") || sheet.style.getPropertyValue("--scale") < SMALLEST_TYPE) fitCells();
}

function setUpText(cell) {
  const number = numberOf(cell), name = `text:${number}`, { source } = cell.dataset, folded = "folded" in cell.dataset;
  const box = Object.assign(document.createElement("div"), { className: "editor" });
  const editor = add(box, "textarea", { spellcheck: false, autocapitalize: "off", ariaLabel: "Python code; Shift+Enter runs it" });
  const back = add(box, "button", { textContent: number === SCRATCH ? "Clear" : "Put back", lang: "en" });
  editor.dataset.preventSwipe = "";

  let height = 0;
  const show = (state) => {
    const { text, open } = state ?? { text: source, open: !folded };
    if (editor.value !== text) editor.value = text;
    editor.rows = text.split("\n").length;
    back.hidden = text === source && !(number in (shared.get("edits") ?? {}));
    cell.classList.toggle("cell", open);
    if (!open) box.remove();
    else if (!box.isConnected) cell.prepend(box);
    if (box.offsetHeight !== height && Reveal.isReady() && Reveal.getCurrentSlide().contains(cell)) fitCells();
    height = box.offsetHeight;
  };
  const change = (state) => (shared.set(name, state), show(state));
  editor.oninput = () => change({ text: editor.value, open: true });
  editor.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    askPython({ ...(number === SCRATCH ? { scratch: scratchPlace() } : { run: number }), source: editor.value });
  };
  back.onclick = () => (change({ text: source, open: true }), askPython({ back: [number] }));
  cell.fold = (away) => folded && change({ text: editor.value, open: !away });
  show(null);
  shared.on(name, show);
  shared.on("edits", () => show(shared.get(name)));
  addEventListener("lk-afresh", () => change(null));
}

function setUpOutputs(cell) {
  const number = numberOf(cell), outputs = cell.querySelector(".outputs"), original = [...outputs.childNodes];
  let shown = null;
  shared.on(`output:${number}`, async (output) => {
    if (output?.digest === shown?.digest) return;
    shown = output;
    cell.classList.toggle("changed", Boolean(output));
    if (output) {
      outputs.innerHTML = output.html;
      mountAll(outputs);
      outputs.querySelectorAll(".lk-explorer").forEach((box, i) => shareExplorer(box, `explorer:${output.digest}:${i}`));
    } else outputs.replaceChildren(...original);
    if (!Reveal.getCurrentSlide().contains(cell)) return;
    fitCells();
    await Promise.allSettled([...outputs.querySelectorAll("img")].map((image) => image.decode()));
    fitCells();
  });
  shareScrolling(outputs, `scroll:${number}`);
}

// So that the speaker can scroll the room's copy of a long output.
function shareScrolling(box, name) {
  let set = 0;
  box.onscroll = () => Math.abs(box.scrollTop - set) > 1 && shared.set(name, (set = box.scrollTop) / box.scrollHeight);
  shared.on(name, (share) => {
    box.scrollTop = share * box.scrollHeight;
    set = box.scrollTop;
  });
}

function toggleCode() {
  const folded = shownCells().filter((cell) => "folded" in cell.dataset), away = folded.some((cell) => cell.matches(".cell"));
  folded.forEach((cell) => cell.fold(away));
  if (!away) (folded[0] ?? shownCells()[0])?.querySelector("textarea").focus();
}

function showScratch(open) {
  if (!open) scratch.close();
  else if (!scratch.open && ROLE !== "preview") scratch.showModal();
}

liveCells.forEach(setUpText);
deckReady.then(() => {
  liveCells.forEach(setUpOutputs);
  onKey("E", "Open a cell to try code in; Shift+Enter runs it", () => (shared.set("scratch", true), showScratch(true)));
  onKey("C", "Show or hide the code behind this slide", toggleCode);
  scratch.onclose = () => {
    shared.set("scratch", scratch.open);
    if (!scratch.open) document.activeElement.blur(); // or the hidden cell would keep the keys
  };
  shared.on("scratch", showScratch);
  ["slidechanged", "overviewhidden"].forEach((type) => Reveal.on(type, fitIfLong));
  addEventListener("lk-afresh", () => askPython({ back: liveCells.map(numberOf) }));
  fitIfLong();
});
