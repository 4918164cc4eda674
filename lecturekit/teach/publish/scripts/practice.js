// Practice and review, from the problems that were drawn when the site was built.

const ADDRESSES = new Map(COURSE.lessons.flatMap(({ problems }) => Object.entries(problems)));
const TURN = { number: 0, at: 0 };
const byId = (id) => document.getElementById(id);
const lessonOf = (key) => COURSE.lessons.find(({ problems }) => key in problems);
const turnOf = (key) => recall(`turn:${key}`, TURN);
const isAnswered = (key) => entryOf(key)?.at >= turnOf(key)?.at;
let wanted = null, refreshProblem = () => {};

// A generator's problems come in turn from a random start, so none comes twice before all have come.
function advance(key) {
  remember(`turn:${key}`, { number: (turnOf(key)?.number ?? Math.floor(Math.random() * 1000)) + 1, at: now() });
  return key;
}

function clearProblem(caption = "") {
  byId("problem").querySelectorAll(".lk-explorer").forEach((box) => box.close());
  byId("problem").replaceChildren();
  byId("caption").textContent = caption;
  byId("next").hidden = true;
  refreshProblem = () => {};
  return (wanted = {});
}

async function showProblem(key, caption, onward, next) {
  const box = byId("problem"), request = clearProblem(caption), { number } = turnOf(key) ?? TURN;
  const problems = await load(ADDRESSES.get(key)).catch(() => null);
  if (request !== wanted) return; // the student has chosen something else meanwhile
  if (!problems) return void add(box, "p", { className: "problem", role: "alert", lang: "en", textContent: NOT_LOADED });
  box.innerHTML = problems[number % problems.length];
  mountAll(box);
  markWide(box);
  const card = box.firstChild;
  if (card.restore) (refreshProblem = keepAnswers(card, `${card.dataset.asked}:${number}`))();
  Object.assign(byId("next"), { hidden: false, textContent: onward }).onclick = () => {
    next();
    box.focus({ preventScroll: true });
    scrollTo(0, 0);
  };
}

// Shows the problem that was shown last, unless `isOver` says that it is time for another.
function practise(name, isOver) {
  const keys = GENERATORS.get(name), shownAt = (key) => turnOf(key)?.at ?? 0;
  const last = keys.find((key) => shownAt(key) && shownAt(key) === Math.max(...keys.map(shownAt)));
  // A problem that was skipped has had its turn too.
  const due = () => study.longestAgo(keys, readRecord()).sort((a, b) => shownAt(a) - shownAt(b))[0];
  const key = last && !isOver(last) ? last : advance(due());
  byId("reread").href = LESSONS.get(name).address;
  showProblem(key, "", "Next problem", () => practise(name, () => true));
}

function startPractice() {
  const list = byId("lesson"), names = [...list.options].map(({ value }) => value), record = readRecord();
  const workedAt = (name) => study.latest([...QUESTIONS.get(name), ...GENERATORS.get(name)], record);
  const named = new URLSearchParams(location.search).get("lesson");
  const open = (isOver) => {
    history.replaceState(null, "", `?lesson=${encodeURIComponent(list.value)}`);
    practise(list.value, isOver);
  };
  list.value = names.includes(named) ? named : names.sort((a, b) => workedAt(b) - workedAt(a))[0];
  list.onchange = () => open(isAnswered);
  open((key) => !cameBack() && isAnswered(key)); // a problem stays until then, and through a reload
  watch(() => refreshProblem());
}

function reviewNote(html) {
  clearProblem();
  byId("problem").innerHTML = `<div class="standing" lang="en">${html}</div>`;
}

function reviewAt(keys, done) {
  remember("review", { keys, done });
  if (done < keys.length) {
    const next = () => (keys[done + 1] && advance(keys[done + 1]), reviewAt(keys, done + 1));
    showProblem(keys[done], `${done + 1} of ${keys.length} · `, keys[done + 1] ? "Next problem" : "Finish", next);
    const { address, title } = lessonOf(keys[done]);
    return void add(byId("caption"), "a", { href: address, textContent: title, lang: COURSE.language });
  }
  const tried = keys.filter(isAnswered), right = tried.filter((key) => !entryOf(key).missed).length;
  reviewNote(`<p class="tally">That was the last.</p>
    <p>Right at the first try: ${right} of ${keys.length}. ${right < tried.length ? "What you missed will come first next time, in new numbers." : ""}</p>
    <p class="row"><button class="main">Another round</button><a class="button" href="index.html">All lessons</a></p>`);
  byId("problem").querySelector("button").onclick = newReview;
}

function newReview() {
  const keys = study.reviewOrder(QUESTIONS, GENERATORS, readRecord()).slice(0, REVIEW_SIZE);
  if (keys.length) return advance(keys[0]), reviewAt(keys, 0);
  reviewNote(`<p class="tally">Nothing to review yet.</p><p>Answer a question in any lesson, and come back.</p>
    <p class="row"><a class="button main" href="index.html">All lessons</a></p>`);
}

function startReview() {
  const round = recall("review", { keys: [], done: 0 });
  if (round && round.done < round.keys.length && round.keys.every((key) => ADDRESSES.has(key))) reviewAt(round.keys, round.done);
  else newReview();
  watch(() => refreshProblem());
}
