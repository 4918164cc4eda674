// An explorer as a widget: its frames come from the kernel, which also keeps its setting for a reload.

const REPORT_MS = 300; // sooner, and a wanted frame would wait behind the news
const OWN_KEYS = /^(Arrow.*|Home|End|Page.*| |Enter)$/;

function render({ model, el }) {
  const box = add(el, "div", { className: "lk-explorer lk-widget" });
  const setup = model.get("setup"), send = (request) => model.send({ ...request, lecturekit_shortcut: setup.shortcut });
  const receive = mountLive(box, setup, send, model.get("setting"));
  let due;
  model.on("msg:custom", receive);
  model.on("change:setting", () => box.restore(model.get("setting"))); // from another view
  box.addEventListener("lk-change", () => {
    clearTimeout(due);
    due = setTimeout(() => (model.set("setting", box.state()), model.save_changes()), REPORT_MS);
  });
  // The notebook would take these keys for itself. It keeps those that run a cell.
  box.addEventListener("keydown", (event) => {
    const plain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
    if (plain && OWN_KEYS.test(event.key)) event.stopPropagation();
  });
  return () => (clearTimeout(due), box.close());
}

export default { render };
