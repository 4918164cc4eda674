// Notes when a key goes down, and when a picture on the page was last finished.
// A canvas is read back and an image decoded first, so that deferred drawing counts.
window.watch = { pressed: 0, finished: 0 };
addEventListener("keydown", (event) => Object.assign(watch, { pressed: event.timeStamp, finished: 0, begun: false }), true);
addEventListener("lk-change", () => (watch.waited = !watch.begun)); // a frame sent ahead is drawn by now
addEventListener("pointermove", () => (watch.lastMove = performance.now()) && (watch.firstMove ||= watch.lastMove), true);
const finish = () => (watch.finished = performance.now());
for (const name of ["clearRect", "drawImage"]) {
  const original = CanvasRenderingContext2D.prototype[name];
  CanvasRenderingContext2D.prototype[name] = function (...args) {
    if (!this.due && this.canvas.isConnected) {
      this.due = watch.begun = true;
      queueMicrotask(() => ((this.due = false), this.getImageData(0, 0, 1, 1), finish()));
      // In a drag, a picture counts only if it is another than the one before.
      const frame = this.canvas.parentNode.parentNode.painter?.frame;
      watch.pictures += frame !== this.frame;
      this.frame = frame;
    }
    return original.apply(this, args);
  };
}
new MutationObserver((changes) => {
  if (changes.some(({ target }) => target.closest?.(".bqplot"))) finish();
  for (const node of changes.flatMap((change) => [...change.addedNodes])) {
    const image = node.matches?.("img") ? node : node.querySelector?.("img");
    image?.decode().then(finish, () => {});
  }
}).observe(document, { subtree: true, childList: true, attributes: true });
