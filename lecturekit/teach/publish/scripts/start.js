// What each kind of page starts.

const main = document.querySelector("main");
const isPage = (kind) => main.parentNode.classList.contains(kind);
const all = (selector) => document.querySelectorAll(selector);

mountAll(main);
watch(showProgress);
startSearch(document.getElementById("search"));
markWide(main);
enlargePictures(main);
offerContents(document.getElementById("contents"), document.querySelector(".menu"));
all("[data-print]").forEach((button) => (button.onclick = () => print()));
if (location.protocol === "file:") all("a[data-script]").forEach((link) => (link.onclick = saveFromDisk));

if (isPage("lesson")) {
  all(".asked").forEach((card) => card.restore && watch(keepAnswers(card)));
  all('.cell > [data-panels="2"]').forEach(explainStacking);
  explainTerms(main);
  followReader(main, main.querySelector(".standing").dataset.lesson);
}
if (isPage("front")) {
  watch(showWayOn);
  all("[data-forget]").forEach(offerToForget);
  all(".opening .lk-explorer").forEach(invite);
}
if (isPage("practice")) startPractice();
if (isPage("review")) startReview();
