// The canvas painter. It draws frames that Python packed; it computes nothing.

const GLYPHS = { circle: "●", triangle: "▲", square: "■", diamond: "◆" };
const CORNERS = {
  triangle: [[0, -1.25], [1.15, 0.85], [-1.15, 0.85]],
  square: [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
  diamond: [[0, -1.25], [1.25, 0], [0, 1.25], [-1.25, 0]],
};
const MANY = 600; // more round points than this are written straight into pixels

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Give each mark its own view of the frame's coordinates.
function unpack(head, data) {
  let at = 0;
  for (const mark of head.panels.flatMap((panel) => panel.marks)) {
    mark.x = data.subarray(at, (at += mark.n));
    mark.y = data.subarray(at, (at += mark.n));
  }
  return head;
}

// Darkens the bytes at `stamp` around each point, by `covers` in 256ths.
function stampAll(bytes, w, h, reach, x, y, stamp, covers) {
  const last = bytes.length - 1;
  for (let i = 0; i < x.length; i++) {
    const u = x[i] * w + 0.5, v = (1 - y[i]) * h + 0.5;
    if (!(u >= reach && u < w - reach && v >= 0 && v < h)) continue;
    for (let j = 0, centre = 4 * ((v | 0) * w + (u | 0)); j < stamp.length; j++) {
      const at = centre + stamp[j];
      if (at > 0 && at <= last) bytes[at] += ((255 - bytes[at]) * covers[j] + 128) >> 8;
    }
  }
}

class Painter {
  // `hand` is told what is dragged: see Rings.
  constructor(parent, setup, hand) {
    this.palette = setup.palette;
    this.root = add(parent, "div", { className: "lk-canvas tex2jax_ignore mathjax_ignore" });
    this.canvas = add(this.root, "canvas", { role: "img", ariaLabel: setup.description });
    this.key = add(this.root, "div", { className: "lk-key" });
    this.readout = add(this.root, "p", { className: "lk-readout", ariaLive: "polite" });
    this.rings = new Rings(this, setup, hand);
    this.ctx = this.canvas.getContext("2d");
    this.layer = document.createElement("canvas");
    const again = () => requestAnimationFrame(() => this.measure());
    this.watchers = [new ResizeObserver(again), new MutationObserver(again)];
    this.watchers[0].observe(this.root);
    this.watchers[1].observe(document.body, { attributes: true }); // a change of theme
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", again);
  }

  close() {
    this.watchers.forEach((watcher) => watcher.disconnect());
  }

  // Asking the page for sizes is slow, so it is done when they change and not for each frame.
  measure() {
    const css = getComputedStyle(this.root);
    this.width = this.root.clientWidth;
    this.scale = this.root.getBoundingClientRect().width / this.width; // a slide is scaled to its screen
    this.em = parseFloat(css.fontSize);
    this.font = `${this.em}px ${css.fontFamily}`;
    this.tallest = parseFloat(css.getPropertyValue("--lk-height")) || 0;
    this.room = parseFloat(css.getPropertyValue("--lk-room")) || Infinity;
    this.dark = +(Number(css.color.match(/[\d.]+/g)?.[1]) > 140);
    this.root.style.setProperty("--lk-paper", this.dark ? "#111" : "#fff");
    if (this.frame) this.draw(this.frame);
  }

  color(meaning) {
    return this.palette[meaning][this.dark ?? 0];
  }

  draw(frame) {
    this.frame = frame;
    if (this.readout.textContent !== frame.readout) this.readout.textContent = frame.readout;
    if (!this.width) return;
    const { ctx, canvas, width, em } = this;
    const count = frame.panels.length;
    const narrowest = (count > 4 ? 10 : 16) * em;
    const columns = Math.max(1, Math.min(frame.columns, Math.floor(width / narrowest)));
    const rows = Math.ceil(count / columns);
    const w = columns === 1 ? Math.min(width, 46 * em) : width / columns;
    const tallest = this.tallest || (columns < frame.columns ? Infinity : Math.min(this.room, rows > 1 ? 34 * em : 27 * em));
    const h = Math.min(w * (frame.panels.some((p) => p.square) ? 1 : columns > 2 ? 1.05 : 0.88), tallest / rows);
    this.ratio = devicePixelRatio * this.scale;
    const size = [Math.round(width * this.ratio), Math.round(h * rows * this.ratio)];
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    ctx.setTransform(this.ratio, 0, 0, this.ratio, 0, 0);
    ctx.clearRect(0, 0, width, h * rows);
    ctx.font = this.font; // once, since each change has the page's styles worked out
    this.handles = [];
    const margin = (width - w * columns) / 2;
    frame.panels.forEach((panel, i) =>
      this.panel(panel, margin + (i % columns) * w, Math.floor(i / columns) * h, w, h));
    this.drawKey(frame);
    this.rings.show(this.handles);
  }

  write(words, x, y, align, { color = "ink", bold = false, most, halo = false } = {}) {
    const { ctx } = this;
    if (!words) return;
    if (bold) ctx.font = `600 ${this.font}`;
    Object.assign(ctx, { textAlign: align, textBaseline: "middle", fillStyle: this.color(color) });
    if (halo) {
      Object.assign(ctx, { strokeStyle: this.dark ? "#111" : "#fff", lineWidth: 4 });
      ctx.strokeText(words, x, y, most);
    }
    ctx.fillText(words, x, y, most);
    if (bold) ctx.font = this.font;
  }

  panel(panel, left, top, width, height) {
    const { ctx, em } = this;
    const { axes, xticks, yticks, xlim, ylim } = panel;
    const wide = (words) => ctx.measureText(words).width;
    const ticks = axes && yticks.length ? Math.max(1.7 * em, ...yticks.map(([, s]) => wide(s))) : 0;
    const side = ticks + (panel.ylabel ? 2 : 0.7) * em;
    const above = (this.frame.panels.some((p) => p.title) ? 1.9 : 0.7) * em;
    const below = ((axes && xticks.length ? 1.5 : 0.3) + (panel.xlabel ? 1.6 : 0.2)) * em;
    const box = { x: left + side, y: top + above, w: width - side - 1.2 * em, h: height - above - below };
    if (panel.square) {
      const edge = Math.min(box.w, box.h);
      Object.assign(box, { x: box.x + (box.w - edge) / 2, w: edge, h: edge });
    }
    const [bottom, middle] = [box.y + box.h, box.x + box.w / 2];
    if (axes) {
      ctx.beginPath();
      ctx.moveTo(box.x, box.y);
      ctx.lineTo(box.x, bottom);
      ctx.lineTo(box.x + box.w, bottom);
      const named = xticks.some(([, words]) => /[a-z]{3}/i.test(words)); // squeezed, never left out
      const crowded = !named && xticks.reduce((sum, [, s]) => sum + wide(s) + 0.4 * em, 0) > box.w;
      xticks.forEach(([value, words], i) => {
        const x = box.x + (box.w * (value - xlim[0])) / (xlim[1] - xlim[0]);
        ctx.moveTo(x, bottom);
        ctx.lineTo(x, bottom + 4);
        if (!(crowded && i % 2)) this.write(words, x, bottom + em, "center", { most: named ? box.w / xticks.length - 4 : undefined });
      });
      for (const [value, words] of yticks) {
        const y = bottom - (box.h * (value - ylim[0])) / (ylim[1] - ylim[0]);
        ctx.moveTo(box.x, y);
        ctx.lineTo(box.x - 4, y);
        this.write(words, box.x - 7, y, "right");
      }
      Object.assign(ctx, { strokeStyle: this.color("muted"), lineWidth: 1 }).stroke();
    }
    const most = Math.min(width - em, box.w + 2 * em);
    this.write(panel.title, middle, top + 0.9 * em, "center", { bold: true, most });
    this.write(panel.xlabel, middle, bottom + below - 0.8 * em, "center", { most });
    ctx.save();
    ctx.translate(box.x - side + 0.7 * em, box.y + box.h / 2);
    ctx.rotate(-Math.PI / 2);
    this.write(panel.ylabel, 0, 0, "center", { most: box.h + 2 * em });
    ctx.restore();
    for (const mark of panel.marks) {
      ctx.save();
      if (mark.kind !== "text" && !mark.drag) {
        ctx.beginPath();
        ctx.rect(box.x, box.y - 2, box.w + 2, box.h + 2);
        ctx.clip();
      }
      const color = this.color(mark.color);
      Object.assign(ctx, { fillStyle: color, strokeStyle: color, globalAlpha: mark.alpha, lineJoin: "round" });
      this[mark.kind](mark, (i) => box.x + box.w * mark.x[i], (i) => bottom - box.h * mark.y[i], box, panel);
      ctx.restore();
    }
  }

  // Each piece between NaNs is finished on its own, so that overlaps show darker.
  trace(mark, x, y, finish) {
    let open = false;
    for (let i = 0; i <= mark.n; i++) {
      if (Number.isNaN(x(i) + y(i))) {
        if (open) finish();
        open = false;
      } else {
        if (!open) this.ctx.beginPath();
        this.ctx.lineTo(x(i), y(i));
        open = true;
      }
    }
  }

  line(mark, x, y) {
    const scale = this.em / 14;
    this.ctx.lineWidth = mark.width * scale;
    if (mark.dash) this.ctx.setLineDash([7 * scale, 5 * scale]);
    this.trace(mark, x, y, () => this.ctx.stroke());
  }

  area(mark, x, y) {
    const { ctx } = this;
    this.trace(mark, x, y, () => {
      ctx.closePath();
      Object.assign(ctx, { globalAlpha: mark.alpha }).fill();
      if (mark.edge) Object.assign(ctx, { globalAlpha: 0.8, lineWidth: 1 }).stroke();
    });
  }

  text(mark, x, y) {
    if (Math.abs(mark.x[0] - 0.5) > 0.51 || Math.abs(mark.y[0] - 0.5) > 0.51) return;
    this.write(mark.words, x(0), y(0), mark.align, { color: mark.color, halo: true });
  }

  points(mark, x, y, box, panel) {
    const { ctx } = this;
    const radius = mark.size * Math.sqrt(this.em / 14);
    if (mark.n > MANY && mark.shape === "circle") return this.pixels(mark, box, radius);
    for (let i = 0; i < mark.n; i++) {
      ctx.beginPath();
      if (mark.shape === "circle") ctx.arc(x(i), y(i), radius, 0, 7);
      else for (const [u, v] of CORNERS[mark.shape]) ctx.lineTo(x(i) + radius * u, y(i) + radius * v);
      ctx.fill();
      if (mark.drag) this.handle(mark, x, y, box, panel, i);
    }
  }

  // Nothing is painted: Rings puts a button there.
  handle(mark, x, y, box, panel, i = mark.now) {
    const place = (j) => ({ x: x(j), y: y(j) });
    this.handles.push({ mark, i, ...place(i), place, box, panel });
  }

  // One colour, so only the opacity of each pixel needs adding up.
  pixels(mark, box, radius) {
    const r = radius * this.ratio, reach = Math.ceil(r);
    const [w, h] = [Math.ceil(box.w * this.ratio), Math.ceil(box.h * this.ratio)];
    if (this.image?.width !== w || this.image.height !== h) {
      this.image = new ImageData((this.layer.width = w), (this.layer.height = h));
    }
    const bytes = new Uint8Array(this.image.data.buffer), stamp = [], covers = [];
    const rgb = [1, 3, 5].map((at) => parseInt(this.color(mark.color).substr(at, 2), 16));
    new Uint32Array(bytes.buffer).fill(new Uint32Array(Uint8Array.of(...rgb, 0).buffer)[0]);
    for (let v = -reach; v <= reach; v++) {
      for (let u = -reach; u <= reach; u++) {
        const cover = Math.min(1, r + 0.5 - Math.hypot(u, v));
        if (cover > 0) stamp.push(4 * (v * w + u) + 3), covers.push(Math.round(256 * cover * mark.alpha));
      }
    }
    stampAll(bytes, w, h, reach, mark.x, mark.y, Int32Array.from(stamp), Int32Array.from(covers));
    this.layer.getContext("2d").putImageData(this.image, 0, 0);
    Object.assign(this.ctx, { globalAlpha: 1, imageSmoothingEnabled: false });
    this.ctx.drawImage(this.layer, box.x, box.y, w / this.ratio, h / this.ratio);
  }

  drawKey(frame) {
    const named = frame.panels.flatMap((panel) => panel.marks).filter((mark) => mark.label);
    const marks = [...new Map(named.map((mark) => [mark.label, mark])).values()];
    const state = JSON.stringify([this.dark, marks.map((mark) => [mark.label, mark.color])]);
    if (state === this.keyState) return;
    this.keyState = state;
    this.key.replaceChildren();
    for (const mark of marks) {
      const entry = add(this.key, "span"), color = this.color(mark.color);
      add(entry, "i", { textContent: GLYPHS[mark.shape] ?? "", ariaHidden: "true" }).style.cssText = {
        points: `color:${color}`,
        line: `border-top:0.2em ${mark.dash ? "dashed" : "solid"} ${color}`,
        area: `height:0.8em;background:${color};opacity:${Math.max(mark.alpha, 0.4)}`,
      }[mark.kind];
      entry.append(mark.label);
    }
  }
}
