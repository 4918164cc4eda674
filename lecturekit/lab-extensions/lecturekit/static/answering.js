// A click in a question or in lk.progress() goes to Python, which replies with the whole new output.
// That is ordinary HTML, so it is saved with the notebook and needs no kernel to be read.

import { answeredAt, eachNotebook, element, isRunning, outputs, withKernel } from "./cells.js";
import { hold } from "./scrolling.js";

const SAVE_AFTER_MS = 300;
const NO_PYTHON = "Python is not running, so this was not recorded. Choose Kernel → Restart Kernel, and try again.";

// What was typed in each box, or the letters that are ticked.
const given = (note) => [...note.querySelectorAll(".lk-answer input")].filter((input) => input.type === "text" || input.checked).map((input) => input.value);
const edited = (note) => [...note.querySelectorAll(".lk-answer input")].some((input) => input.value !== input.defaultValue || input.checked !== input.defaultChecked);

async function askPython(session, request) {
  const kernel = await withKernel(session);
  if (!kernel || kernel.status === "dead") throw new Error(NO_PYTHON);
  // A string in JSON is also a string in Python, so nothing in the request can be taken for code.
  const reply = `__import__("importlib").import_module("lecturekit.exercises.clicks").reply(${JSON.stringify(JSON.stringify(request))})`;
  const { content } = await kernel.requestExecute({ code: "", silent: true, stop_on_error: false, allow_stdin: true, user_expressions: { reply } })
    .done.catch(() => Promise.reject(new Error(NO_PYTHON)));
  if (content.status.startsWith("abort")) return askPython(session, request); // it queued behind a cell that failed
  const result = content.user_expressions?.reply ?? content;
  if (result.status !== "ok") throw new Error(result.ename === "DataError" ? result.evalue : `${result.ename}: ${result.evalue}`);
  return result.data["application/json"];
}

// An output is replaced whole. Returns what gives the new one the focus, and anything typed meanwhile.
function remember(old, sameQuestion) {
  const controls = (node) => [...node.querySelectorAll("input, summary, button")];
  const before = controls(old), focused = before.indexOf(document.activeElement);
  return (node) => {
    const now = controls(node);
    now.forEach((control, i) => {
      control.disabled = false;
      if (sameQuestion && control.matches("input") && before[i]) Object.assign(control, { value: before[i].value, checked: before[i].checked });
    });
    if (edited(node)) node.querySelector(".lk-reply")?.replaceChildren();
    if (focused < 0) return;
    // Where Hint has gone, Solution has taken its place, and one more Enter would give the answer away.
    const gone = sameQuestion && before[focused].matches("button") && now[focused]?.value !== before[focused].value;
    const target = gone ? Object.assign(node.querySelector(".lk-given") ?? node, { tabIndex: -1 }) : now[sameQuestion ? focused : 0];
    target?.focus({ preventScroll: true });
  };
}

export function start({ tracker, documents, actions }) {
  const spoken = document.body.appendChild(element("div", { className: "lk-spoken", ariaLive: "polite" }));
  const saving = new WeakMap(), turns = new WeakMap(), inSave = new WeakSet();
  eachNotebook(tracker, ({ context }) => context.saveState.connect((_, state) => inSave[state === "started" ? "add" : "delete"](context)));

  function locate(node) {
    const panel = tracker.find((each) => each.node.contains(node));
    const cell = panel?.content.widgets.find((each) => each.node.contains(node));
    const index = cell?.outputArea?.widgets.findIndex((each) => each.node.contains(node));
    return index >= 0 ? { panel, cell, index, output: outputs(cell)[index] } : {};
  }

  // A reload or a closed lid should not take an answer off the page.
  function saveSoon(panel) {
    if (!documents.autosave || !panel.context.contentsModel?.writable) return;
    clearTimeout(saving.get(panel));
    saving.set(panel, setTimeout(() => {
      if (panel.isDisposed) return;
      // A save that overtook another would be taken for a change made by somebody else.
      if (inSave.has(panel.context) || panel.content.widgets.some(isRunning)) saveSoon(panel);
      else panel.context.save().catch(console.warn);
    }, SAVE_AFTER_MS));
  }

  actions.executed.connect((_, { cell }) => answeredAt(cell) && saveSoon(tracker.find((panel) => panel.node.contains(cell.node))));

  // Whoever turns to another window may be about to close the terminal, and nothing can be saved after that.
  addEventListener("blur", () => tracker.forEach((panel) => panel.context.model.dirty && saveSoon(panel)));

  function send(note, action, answer = given(note)) {
    const place = locate(note);
    if (!place.output) return;
    const turn = turns.get(place.cell) ?? { last: Promise.resolve() };
    if (turn.waiting && action !== "answer") return; // a double click on Next would skip a problem
    turns.set(place.cell, Object.assign(turn, { waiting: true }));
    note.classList.add("lk-asking");
    note.querySelector(".lk-trouble")?.remove();
    turn.last = turn.last.then(() => exchange(place, action, answer))
      .catch((error) => note.append(element("p", { className: "lk-trouble", role: "alert" }, error.message)))
      .finally(() => ((turn.waiting = false), note.classList.remove("lk-asking")));
  }

  async function exchange({ panel, cell, index }, action, answer) {
    const output = outputs(cell)[index];
    if (!output) return;
    // An output with no card names its question only in its heading.
    const card = output.metadata.lecturekit?.card ?? { key: /Question (\S+)\.</.exec(output.data["text/html"])?.[1] };
    const reply = await askPython(panel.sessionContext, { action, answer, card, text: String(output.data["text/plain"]) });
    if (cell.isDisposed || outputs(cell)[index] !== output) return; // the cell has been run since
    const sameQuestion = ["answer", "hint", "solution"].includes(action), holder = () => cell.outputArea.widgets[index].node;
    const restore = remember(holder(), sameQuestion);
    cell.model.outputs.set(index, { ...output.toJSON(), ...reply });
    saveSoon(panel);
    await new Promise(requestAnimationFrame);
    restore(holder());
    spoken.textContent = "";
    if (!sameQuestion) return hold(panel.content, cell, "start");
    const news = action === "answer" ? holder().querySelector("details[open] > div, .lk-reply") : holder().querySelector(".lk-given > :last-child");
    news?.scrollIntoView({ block: "nearest" });
    spoken.textContent = news?.textContent ?? "";
  }

  // Listeners are on the window, since a notebook that is not trusted loses its scripts.
  const listen = (kind, act) => addEventListener(kind, (event) => {
    const note = event.target.closest?.(".jp-Notebook .lk-note");
    if (note) act(event, note);
  }, true);

  // Such a notebook's boxes arrive disabled, and style.css reports them by an animation. What is
  // typed in them goes to the notebook's own kernel and nowhere else: no form is ever submitted.
  listen("animationstart", ({ target, animationName }) => animationName === "lk-disabled" && (target.disabled = false));
  listen("submit", (event) => event.preventDefault());
  listen("input", (_, note) => note.querySelector(".lk-reply")?.replaceChildren());
  listen("click", ({ target }, note) => {
    const button = target.closest(".lk-buttons button"), fold = target.closest(".lk-choice summary")?.parentNode;
    if (button) send(note, button.value);
    if (target.closest(".lk-answer button")) send(note, "answer");
    if (!fold || fold.open) return;
    const folds = [...fold.parentNode.querySelectorAll("details")];
    folds.forEach((other) => (other.open = false));
    send(note, "answer", [String.fromCharCode(65 + folds.indexOf(fold))]);
  });
  // JupyterLab would take Enter for "edit the cell", and Shift+Enter would wipe an unchecked answer.
  listen("keydown", (event, note) => {
    if (!event.target.matches("input, summary, button, a, .lk-given")) return;
    const running = event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey);
    if (running && edited(note)) event.preventDefault(), event.stopPropagation(), send(note, "answer");
    else if (!running && !event.ctrlKey && !event.metaKey) event.stopPropagation();
  });
}
