// Small aids to reading: the contents, a term's meaning, signs on what scrolls, larger pictures and downloads.

// A box that floats above the page until a touch elsewhere, or Escape. As a `popover` it would
// not open before iOS 17, nor close before 18.3. Returns the function that says what opened it, or null.
function floating(box) {
  let opener = null;
  function openFor(control) {
    if (opener) opener.ariaExpanded = "false";
    if ((opener = control)) opener.ariaExpanded = "true";
    box.classList.toggle("open", Boolean(opener));
  }
  addEventListener("pointerdown", ({ target }) => box.contains(target) || openFor(null));
  addEventListener("keydown", ({ key }) => key === "Escape" && (opener?.focus(), openFor(null)));
  return openFor;
}

function offerContents(contents, button) {
  const openFor = floating(contents), own = contents.querySelector("[aria-current=page]");
  const showOwn = () => own?.offsetTop > contents.clientHeight / 3 && (contents.scrollTop = own.offsetTop - 120);
  button.addEventListener("click", () => (openFor(contents.matches(".open") ? null : button), showOwn()));
  contents.addEventListener("click", ({ target }) => target.closest("a") && openFor(null));
  showOwn();
}

function explainTerms(main) {
  const note = add(document.body, "div", { className: "meaning", role: "dialog", tabIndex: -1 }), openFor = floating(note);
  main.addEventListener("click", (event) => {
    const term = event.target.closest(".term");
    if (!term || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    note.innerHTML = `<p>${term.dataset.meaning}</p>`;
    note.ariaLabel = term.textContent;
    add(note, "a", { href: term.href, textContent: "In the glossary", lang: "en" });
    openFor(term);
    const { left, top, bottom } = term.getBoundingClientRect(), room = document.documentElement.clientWidth - note.offsetWidth - 12;
    const below = bottom + note.offsetHeight + 16 < innerHeight;
    note.style.left = `${Math.max(12, Math.min(left - 16, room))}px`;
    note.style.top = `${scrollY + (below ? bottom + 8 : top - note.offsetHeight - 8)}px`;
    note.focus({ preventScroll: true });
  });
}

// A phone hides its scroll bars, so what is cut off fades out and says so.
function showOverflow(box) {
  const hidden = box.scrollWidth - box.clientWidth, scrolls = hidden > 2;
  if (scrolls && !box.sign) box.before((box.sign = add(document.body, "p", { className: "scrolls", lang: "en", ariaHidden: "true", textContent: "Scroll sideways for the rest →" })));
  if (box.sign) box.sign.hidden = !scrolls;
  box.tabIndex = scrolls ? 0 : -1;
  box.classList.toggle("cut", scrolls && Math.abs(box.scrollLeft) < hidden - 2);
}

const wideWatcher = new ResizeObserver((seen) => requestAnimationFrame(() => seen.forEach(({ target }) => showOverflow(target.closest(".wide")))));

function markWide(root) {
  for (const box of root.querySelectorAll(".wide")) {
    [box, ...box.children].forEach((each) => wideWatcher.observe(each));
    box.onscroll = () => showOverflow(box);
  }
}

// A plot that a phone has shrunk opens at its full size on a touch, and closes on the next.
function enlargePictures(main) {
  const shrunk = (image, share) => image.matches("img:not(a *)") && image.clientWidth < share * image.getAttribute("width");
  for (const image of [...main.querySelectorAll(".cell > img")].filter((each) => shrunk(each, 0.5))) {
    image.before(add(main, "p", { className: "scrolls", lang: "en", ariaHidden: "true", textContent: "Touch the picture to enlarge it" }));
  }
  main.addEventListener("click", ({ target }) => {
    if (!shrunk(target, 0.8)) return;
    const dialog = add(document.body, "dialog", { className: "enlarged", ariaLabel: target.alt, onclick: () => dialog.close(), onclose: () => dialog.remove() });
    add(dialog, "button", { textContent: "Close", lang: "en" });
    dialog.append(target.cloneNode());
    dialog.showModal();
  });
}

// A lesson may speak of the left and the right picture, which a phone puts one above the other.
function explainStacking(box) {
  const canvas = box.querySelector("canvas"), note = add(canvas.parentNode, "p", { className: "stacked", lang: "en", textContent: "On this screen, the left picture stands above the right." });
  new ResizeObserver(() => requestAnimationFrame(() => (note.hidden = canvas.height < canvas.width))).observe(canvas);
}

// From disk a browser ignores `download`, and would show a notebook as raw text.
async function saveFromDisk(event) {
  const link = event.currentTarget;
  event.preventDefault();
  const href = await load(link.dataset.script, (data) => URL.createObjectURL(new Blob([data], { type: "application/octet-stream" })));
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(link.pathname.split("/").at(-1)) }).click();
}

// The first page's slider swings once by itself, to show that it moves. Any touch stops that.
function invite(box) {
  const slider = box.querySelector("[type=range]"), readout = box.querySelector(".lk-readout");
  if (!slider || cameBack() || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const start = Number(slider.value), reach = (start < slider.max / 2 ? slider.max - start : -start) * 0.8, steps = 80;
  let step = 0;
  const stop = () => (clearInterval(timer), (readout.ariaLive = "polite"));
  const timer = setInterval(() => {
    slider.value = Math.round(start + reach * Math.sin((Math.PI * ++step) / steps) ** 2);
    slider.oninput();
    if (step === steps) stop();
  }, 50);
  readout.ariaLive = "off";
  for (const type of ["pointerdown", "focusin"]) box.addEventListener(type, stop);
}
