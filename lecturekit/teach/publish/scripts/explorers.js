// Explorers on pages and slides, with frames from `present` or from a recording.

const asView = (text) => new DataView(bytes(text).buffer);
const post = (name, body) => fetch(name, { method: "POST", body: JSON.stringify(body) }).then((r) => r.json());

async function fromPython({ live }, request) {
  const [reply, buffers] = await post("frames", { live, ...request });
  return [reply, buffers.map(asView)];
}

// The format is that of Part.script.
function openPart(all) {
  const cut = all.indexOf(0), heads = asJson(all.subarray(0, cut)), planes = all.subarray(cut + 1);
  return (number) => {
    const [head, starts] = structuredClone(heads[number]);
    const lengths = head.panels.flatMap((panel) => panel.marks.flatMap((mark) => [mark.n, mark.n]));
    const data = new Float32Array(lengths.reduce((a, b) => a + b, 0));
    let to = 0;
    starts.forEach((start, block) => {
      for (let i = start; i < start + lengths[block]; i++) {
        const stored = ((planes[planes.length / 2 + i] << 24) >> 16) | planes[i];
        data[to++] = stored === -32768 ? NaN : stored / 2048;
      }
    });
    return { head, data: new DataView(data.buffer) };
  };
}

// The first frame that is wanted, and those others that are in the same part of the recording.
async function fromRecording({ parts, samples, strides }, { view, want }) {
  const number = ([, at, sample]) => [sample % samples, ...at].reduce((sum, position, i) => sum + position * strides[i], 0);
  const partOf = (wanted) => parts.findLast(([first]) => first <= number(wanted));
  const part = partOf(want[0]), frame = await load(part[1], openPart);
  const found = want.filter((wanted) => partOf(wanted) === part).map((wanted) => ({ key: wanted[0], ...frame(number(wanted) - part[0]) }));
  return [{ view, frames: found.map(({ key, head }) => [key, head]) }, found.map(({ data }) => data)];
}

// So that no frames are downloaded for an explorer that the reader never comes to.
function nearTheScreen(box) {
  return new Promise((arrive) => {
    const watcher = new IntersectionObserver((seen) => seen.some((each) => each.isIntersecting) && arrive(watcher.disconnect()), { rootMargin: "600px" });
    watcher.observe(box);
  });
}

let explorers = 0;

// Where the controls stood in this tab, for Back and reload.
function lastSetting({ parts }) {
  const key = `lecturekit:${location.pathname}:${explorers++}:${parts?.[0][1]}`;
  return {
    get: () => parts && unlessRefused(() => JSON.parse(sessionStorage.getItem(key))),
    set: (setting) => parts && unlessRefused(() => sessionStorage.setItem(key, JSON.stringify(setting))),
  };
}

function mountExplorer(box) {
  const spec = JSON.parse(box.dataset.explorer), { setup } = spec;
  delete box.dataset.explorer;
  box.dataset.panels = setup.first.head.panels.length;
  setup.first.data = asView(setup.first.data);
  setup.random &&= spec.samples !== 1;
  const last = lastSetting(spec), near = nearTheScreen(box);
  const problem = Object.assign(document.createElement("p"), { className: "problem", role: "alert", lang: "en" });
  const receive = mountLive(box, setup, send, last.get() ?? {}), { painter } = box.lastChild;
  async function send(request) {
    await near;
    const reply = await ("live" in spec ? fromPython : fromRecording)(spec, request).catch(() => null);
    problem.textContent = reply ? "" : NOT_LOADED;
    if (reply) receive(...reply);
  }
  box.lastChild.before(problem);
  box.addEventListener("lk-change", () => last.set(box.state()));
  painter.measure();
  document.fonts.ready.then(() => box.isConnected && painter.measure()); // Safari never sends "loadingdone"
}
