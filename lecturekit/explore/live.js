// Feeds the painter with frames. A request is made from the controls as they are at that moment, and
// few are ever on their way, so a fast drag leaves no queue of stale frames behind it.

const KEPT_BYTES = 48e6;
const PATIENCE_MS = 5000; // a request can be lost when the connection drops
const TOGETHER_MS = 30; // a control waits this long for its picture
const MOST_AHEAD = 120; // frames in one request

function floats(view) {
  return new Float32Array(view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength));
}

// The frames that have come, less the oldest once there are too many.
class Frames extends Map {
  bytes = 0;

  keep(key, head, view) {
    if (this.has(key)) return;
    this.set(key, Object.assign(unpack(head, floats(view)), { bytes: view.byteLength + 4000 }));
    this.bytes += this.get(key).bytes;
    for (const [old, frame] of this) {
      if (this.bytes < KEPT_BYTES) break;
      this.delete(old);
      this.bytes -= frame.bytes;
    }
  }
}

// The settings that these sliders can reach, at most so many steps away, each with its distance.
function around(at, sizes, controls, reach) {
  let found = [{ at, distance: 0 }];
  for (const i of controls) {
    const positions = [...Array(sizes[i]).keys()].filter((to) => Math.abs(to - at[i]) <= reach);
    found = found.flatMap((near) => positions.map((to) => ({ at: near.at.with(i, to), distance: near.distance + Math.abs(to - at[i]) })));
  }
  return found;
}

// Fills `box` with controls and a picture, and gives it state(), restore(state) and close().
// `send(request)` asks for frames, and the function that is returned takes the replies.
function mountLive(box, setup, send, start = {}) {
  const { controls } = setup, sizes = controls.map(({ names }) => names.length), frames = new Frames(), asked = new Map();
  const first = { at: setup.first.at, sample: 0, moved: {} };
  let setting = { ...first, ...start };
  let active = [0], eager = false, holding = false;
  let moment = 0, shown = 0; // counts the changes, so that no picture replaces a later one
  let roundTrip = Infinity, fading, soon, late;
  const state = (at = setting.at, sample = setting.sample) => [JSON.stringify([at, sample, setting.moved]), at, sample];

  const bar = add(box, "div", { className: "lk-controls" }), el = add(box, "div");
  const shows = controls.map((about, i) => control(bar, about, () => setting.at[i], (to) => slide([[i, to]])));
  const button = (textContent, onclick) => add(bar, "button", { type: "button", lang: "en", textContent, onclick });
  if (setup.random) button("New sample", () => change({ at: unrevealed(), sample: setting.sample + 1 }));
  if (bar.children.length || setup.draggable) button("Reset", () => change(first));
  const painter = (el.painter = new Painter(el, setup, {
    at: () => setting.at,
    sliders: slide,
    point: (name, i, place) => change({ moved: { ...setting.moved, [name]: { ...setting.moved[name], [i]: place } } }),
    holding(held, sliders) {
      holding = held && (sliders ? "sliders" : "point");
      [active, eager] = [sliders ?? active, true];
      update();
    },
  }));

  // Other data are a new puzzle, so its answer is hidden again.
  const unrevealed = () => setting.at.map((position, i) => (controls[i].fresh ? first.at[i] : position));

  function slide(positions) {
    const at = positions.some(([i, to]) => !controls[i].fresh && to !== setting.at[i]) ? unrevealed() : [...setting.at];
    for (const [i, to] of positions) at[i] = to;
    [active, eager] = [positions.map(([i]) => i), true];
    change({ at });
  }

  function change(part) {
    const [before] = state();
    setting = { ...setting, ...part };
    if (state()[0] === before) return;
    update();
    box.dispatchEvent(new Event("lk-change", { bubbles: true }));
  }

  // Nearest first: a step or two along each control, and far along those in use and those with a handle.
  function neighbours() {
    const { at, sample } = setting;
    const near = sizes.flatMap((_, i) => around(at, sizes, [i], eager ? 2 : 1));
    if (eager && sizes.length) {
      const handles = holding ? [] : (painter.handles ?? []).flatMap(({ mark }) => (mark.controls ? [mark.controls] : []));
      const reach = (sliders) => (holding || handles.includes(sliders) ? 40 / sliders.length : 12);
      near.unshift(...[active, ...handles].flatMap((sliders) => around(at, sizes, sliders, reach(sliders))));
    }
    const states = near.sort((a, b) => a.distance - b.distance).map((each) => state(each.at));
    return setup.random && eager ? [...states, state(unrevealed(), sample + 1)] : states;
  }

  function request(want, ahead) {
    const view = Math.random();
    asked.set(view, { ahead, moment, key: want[0][0], time: performance.now() });
    // A wanted frame may wait behind frames ahead for about as long as it waits for the line.
    // In a drag it may wait for one picture, since many small replies would hold up the painting.
    send({ view, want, moved: setting.moved, seconds: within(roundTrip, holding ? 16 : 0, 100) / 1000 });
  }

  function ask() {
    for (const [view, { time }] of asked) if (performance.now() - time > PATIENCE_MS) asked.delete(view);
    const here = state(), wanted = [...asked.values()].filter(({ ahead }) => !ahead);
    if (!frames.has(here[0])) {
      // In a drag, Python computes one frame while the last is still on its way back.
      if (wanted.length < (holding ? 3 : 1) && !wanted.some(({ key }) => key === here[0])) request([here], false);
      if (holding !== "sliders") return;
    }
    if (holding === "point" || asked.size > wanted.length) return;
    const missing = new Map(neighbours().filter(([key]) => !frames.has(key) && key !== here[0]).map((each) => [each[0], each]));
    if (missing.size) request([...missing.values()].slice(0, MOST_AHEAD), true);
  }

  function paint(frame, when) {
    shown = when;
    fading = clearTimeout(fading);
    painter.root.classList.toggle("lk-waiting", false);
    if (frame !== painter.frame) painter.draw(frame);
  }

  function update() {
    const frame = frames.get(state()[0]);
    moment++;
    if (frame) {
      paint(frame, moment);
      showControls();
      soon ||= setTimeout(() => ((soon = 0), ask()), holding ? 60 : 20); // after the picture is on the screen
    } else {
      ask();
      fading ||= setTimeout(() => painter.root.classList.add("lk-waiting"), 500);
      late ||= setTimeout(showControls, TOGETHER_MS);
    }
  }

  function showControls() {
    late = clearTimeout(late);
    shows.forEach((show, i) => show(setting.at[i]));
  }

  function receive(reply, buffers) {
    const sent = asked.get(reply.view);
    if (!asked.delete(reply.view)) return; // it is for another view of the same explorer
    roundTrip = Math.min(roundTrip, performance.now() - sent.time - 1000 * (reply.seconds ?? 0));
    const [here] = state(), waiting = !frames.has(here);
    reply.frames.forEach(([key, head], i) => frames.keep(key, head, buffers[i]));
    if (!waiting) return ask();
    // While the hand is ahead of Python, the newest frame is still the best there is.
    if (!frames.has(here) && !sent.ahead && sent.moment > shown) paint(frames.get(sent.key), sent.moment);
    update();
  }

  box.state = () => structuredClone(setting);
  box.restore = (saved) => ((setting = structuredClone({ ...first, ...saved })), update());
  box.close = () => painter.close();
  for (const arrival of ["pointerenter", "focusin"]) box.addEventListener(arrival, () => ((eager = true), ask()));
  const opening = JSON.stringify([first.at, first.sample, first.moved]);
  frames.keep(opening, structuredClone(setup.first.head), setup.first.data);
  painter.draw(frames.get(opening)); // until the right one comes, if the controls start elsewhere
  showControls();
  update();
  return receive;
}
