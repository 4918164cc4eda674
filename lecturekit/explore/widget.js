// An explorer as a widget: its frames come from the kernel, which also keeps its setting for a reload.

const REPORT_MS = 300; // sooner, and a wanted frame would wait behind the news
const OWN_KEYS = /^(Arrow.*|Home|End|Page.*| |Enter)$/;

// Hides the saved picture that `box` takes the place of, and returns the way to bring it back.
// Each editor nests its outputs differently, so the picture is known by its read-out.
function replaceStill(box, readout) {
  let still;
  const isOurs = (each) => each.textContent === readout && each.compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING;
  const onPage = new ResizeObserver(() => {
    if (!box.offsetHeight) return;
    onPage.disconnect();
    still = [...document.querySelectorAll(".lk-still")].findLast(isOurs);
    still?.toggleAttribute("hidden", true);
  });
  onPage.observe(box);
  return () => (onPage.disconnect(), still?.removeAttribute("hidden"));
}

// See shortcut.py. A page at any other address may be on another computer.
function openShortcut(shortcut, receive) {
  if (shortcut?.origin !== location.origin) return null;
  const onmessage = ({ data }) => {
    const bytes = new Uint8Array(data), cut = bytes.indexOf(0);
    const [reply, sizes] = JSON.parse(new TextDecoder().decode(bytes.subarray(0, cut)));
    let at = cut + 1;
    receive(reply, sizes.map((size) => bytes.subarray(at, (at += size))));
  };
  return Object.assign(new WebSocket(shortcut.address), { binaryType: "arraybuffer", onmessage });
}

function render({ model, el }) {
  const box = add(el, "div", { className: "lk-explorer lk-widget" });
  const setup = model.get("setup"), line = openShortcut(setup.shortcut, (...reply) => receive(...reply));
  const send = (request) => (line?.readyState === WebSocket.OPEN ? line.send(JSON.stringify(request)) : model.send(request));
  const receive = mountLive(box, setup, send, model.get("setting"));
  const restoreStill = replaceStill(box, setup.first.head.readout);
  let due;
  model.on("msg:custom", receive);
  model.on("change:setting", () => box.restore(model.get("setting"))); // from another view
  box.addEventListener("lk-change", () => {
    clearTimeout(due);
    due = setTimeout(() => (model.set("setting", box.state()), model.save_changes()), REPORT_MS);
  });
  // While the hand is here, the explorers that are off the screen cost the browser nothing.
  const others = (contentVisibility) => document.querySelectorAll(".lk-widget").forEach((each) => each === box || Object.assign(each.style, { contentVisibility }));
  box.addEventListener("pointerenter", () => others("auto"));
  box.addEventListener("pointerleave", () => others(""));
  // The notebook would take these keys for itself. It keeps those that run a cell.
  box.addEventListener("keydown", (event) => {
    const plain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
    if (plain && OWN_KEYS.test(event.key)) event.stopPropagation();
  });
  return () => (clearTimeout(due), others(""), line?.close(), box.close(), restoreStill());
}

export default { render };
