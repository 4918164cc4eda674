// The rings that can be dragged. They are buttons over the canvas, so each has a name and takes the
// keys, and a finger anywhere else scrolls the page. A ring is a free point, or else a handle that
// comes with all the places where it can stand.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TIPS = '<path d="M13-4l6 4-6 4zM-13-4l-6 4 6 4z"/>';
const RING = `<svg viewBox="-22 -22 44 44" aria-hidden="true">${TIPS}${TIPS}<circle r="9.5"/><circle r="9.5"/></svg>`;

const within = (value, low, high) => Math.min(high, Math.max(low, value));
const gap = (from, to) => Math.hypot(from.x - to.x, from.y - to.y);
const least = (things, size) => things.reduce((best, thing) => (size(thing) < size(best) ? thing : best), things[0]);

class Rings {
  // hand.point(control, point number, [x, y]) moves a free point, hand.sliders([[number, position]])
  // moves sliders, hand.at() says where those are, and hand.holding(yes) frames a drag.
  constructor(painter, setup, hand) {
    Object.assign(this, { painter, setup, hand, rings: [] });
    this.layer = add(painter.root, "div", { className: "lk-rings", role: "application", ariaLabel: "Handles in the picture", hidden: true });
    this.help = add(painter.root, "p", { className: "lk-help" });
    const { canvas } = painter;
    this.layer.onpointerdown = canvas.onpointerdown = (event) => this.grab(event);
    canvas.onpointermove = (event) => this.follow(event);
    canvas.onlostpointercapture = ({ pointerId }) => pointerId === this.held?.pointerId && this.release();
  }

  show(handles) {
    this.rings = handles.filter(({ mark }) => mark.controls || this.setup.draggable);
    const buttons = this.layer.children;
    if (buttons.length !== this.rings.length) this.makeButtons();
    this.rings.forEach((ring, i) => {
      const button = (ring.button = buttons[i]), name = this.name(ring);
      const [first, second = first] = ring.mark.controls?.map((_, axis) => this.direction(ring, axis, 2)) ?? [0, Math.PI / 2];
      button.style.transform = `translate(${ring.x}px, ${ring.y}px)`;
      [first, second].forEach((angle, j) => (button.firstChild.children[j].style.rotate = `${Math.round((angle * 36) / Math.PI) * 5}deg`));
      if (button.title !== name) Object.assign(button, { title: name, ariaLabel: `Handle: ${name}. Arrow keys move it.` });
    });
  }

  makeButtons() {
    const buttons = this.layer.children, count = this.rings.length;
    while (buttons.length > count) this.layer.lastChild.remove();
    for (let i = buttons.length; i < count; i++) {
      add(this.layer, "button", { type: "button", innerHTML: RING, onkeydown: (event) => this.press(this.rings[i], event) });
    }
    this.layer.hidden = !count;
    this.help.textContent = count ? "Drag a ring, or Tab to it and press the arrow keys." : "";
  }

  name({ mark, i }) {
    if (mark.controls) return mark.controls.map((control) => this.setup.controls[control].label).join(" and ");
    return mark.n > 1 ? `point ${i + 1} of ${mark.n}` : "the movable point";
  }

  size(control) {
    return this.setup.controls[control].names.length;
  }

  // A handle's places are in rows: its last slider counts fastest.
  stride({ mark }, axis) {
    return axis < mark.controls.length - 1 ? this.size(mark.controls[1]) : 1;
  }

  // The angle at which a ring travels as one of its sliders rises, judged over so many steps each way.
  direction(ring, axis, reach = Infinity) {
    const size = this.size(ring.mark.controls[axis]), stride = this.stride(ring, axis);
    const now = Math.floor(ring.i / stride) % size;
    const [from, to] = [-reach, reach].map((steps) => ring.place(ring.i + (within(now + steps, 0, size - 1) - now) * stride));
    return Math.atan2(to.y - from.y, to.x - from.x);
  }

  pointer({ clientX, clientY }) {
    const { left, top, width } = this.painter.canvas.getBoundingClientRect(), scale = this.painter.width / width;
    return { x: (clientX - left) * scale, y: (clientY - top) * scale };
  }

  // A mouse has no page to scroll, so it can take hold of the line or the strip itself.
  reachable(event, at) {
    if (event.target !== this.painter.canvas) return this.rings;
    const over = ({ box }) => at.x === within(at.x, box.x, box.x + box.w) && at.y === within(at.y, box.y, box.y + box.h);
    return event.pointerType === "mouse" ? this.rings.filter((ring) => ring.mark.controls && over(ring)) : [];
  }

  grab(event) {
    const at = this.pointer(event), ring = least(this.reachable(event, at), (each) => gap(each, at));
    if (!ring || event.button || this.held) return;
    event.preventDefault(); // or the browser follows the drag too, as a selection of text
    // The ring of this frame serves for the whole drag, so that its places cannot shift under the hand.
    this.held = { ring, pointerId: event.pointerId, x: ring.x - at.x, y: ring.y - at.y };
    this.painter.canvas.setPointerCapture(event.pointerId);
    this.painter.canvas.style.cursor = "grabbing";
    this.hand.holding(true, ring.mark.controls);
  }

  follow(event) {
    const at = this.pointer(event), { held } = this;
    if (!held) this.painter.canvas.style.cursor = this.reachable(event, at).length ? "grab" : "";
    else if (held.pointerId === event.pointerId) this.move(held.ring, { x: at.x + held.x, y: at.y + held.y });
  }

  release() {
    this.held = null;
    this.painter.canvas.style.cursor = "";
    this.hand.holding(false);
  }

  move(ring, to) {
    const { mark, box, panel } = ring;
    if (mark.controls) {
      const i = least([ring.i, ...mark.x.keys()], (each) => gap(ring.place(each), to));
      const position = (control, axis) => [control, Math.floor(i / this.stride(ring, axis)) % this.size(control)];
      return this.hand.sliders(mark.controls.map(position));
    }
    // The point stops at the axes. Its new place is noted, for a key that comes before its frame.
    Object.assign(ring, { x: within(to.x, box.x, box.x + box.w), y: within(to.y, box.y, box.y + box.h) });
    const value = (share, [low, high]) => low + (high - low) * share;
    this.hand.point(mark.drag, ring.i, [value((ring.x - box.x) / box.w, panel.xlim), value(1 - (ring.y - box.y) / box.h, panel.ylim)]);
  }

  press(ring, event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    const [right, down] = ARROWS[event.key], steps = event.shiftKey ? 5 : 1, { mark, box } = ring;
    if (mark.controls) this.step(ring, right, down, steps);
    else this.move(ring, { x: ring.x + (right * steps * box.w) / 50, y: ring.y + (down * steps * box.h) / 50 });
    this.hand.holding(false);
  }

  // The slider that moves the ring most nearly as the arrow points. Across its track, right and up mean more.
  step(ring, right, down, steps) {
    const along = ring.mark.controls.map((_, axis) => Math.cos(this.direction(ring, axis) - Math.atan2(down, right)));
    const axis = least([...along.keys()], (each) => -Math.abs(along[each])), control = ring.mark.controls[axis];
    const sign = Math.abs(along[axis]) > 0.1 ? Math.sign(along[axis]) : right - down;
    this.hand.sliders([[control, within(this.hand.at()[control] + sign * steps, 0, this.size(control) - 1)]]);
  }
}
