// Times in the reader's zone, copy buttons, keys for results, and no double submits. The pages work without it.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const TOAST_MS = 7000;
const PICK_KEYS = [..."1234567890-="];
const DOUBLE_CLICK_MS = 1500;

let marked = location.hash.slice(1) || null; // the id of the game that the number keys apply to
let usingKeys = Boolean(marked);
let awaitingResult = false;
let toastTimer;
const typedAhead = [];
const chosen = new Map(); // half-made choices, by their field's id, which a refresh of the page must not lose
let keptToasts = [];

function localTimes() {
  const format = new Intl.DateTimeFormat(undefined, {
    year: "numeric",
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });
  for (const time of all("time[datetime]")) time.textContent = format.format(new Date(time.dateTime));
}

function toast(text, kind) {
  const line = Object.assign(document.createElement("p"), { className: `toast ${kind}`, textContent: text });
  document.getElementById("toasts").replaceChildren(line);
  expireToasts(".toast");
}

// Beside a button whose work takes a while, until the next page comes.
function showWorking(button) {
  clearWorking();
  const line = Object.assign(document.createElement("span"), { id: "working", className: "working", role: "status" });
  button.after(line);
  line.textContent = `${button.dataset.working}…`;
}

function clearWorking() {
  document.getElementById("working")?.remove();
}

function expireToasts(selector) {
  clearTimeout(toastTimer);
  const shown = all(selector);
  const reading = 40 * shown.reduce((length, each) => length + each.textContent.length, 0);
  toastTimer = setTimeout(() => shown.forEach((each) => each.remove()), TOAST_MS + reading);
}

async function copy(button, text = button.dataset.copy ?? document.getElementById(button.dataset.copyFrom).value) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Without HTTPS there is no clipboard object, but the old way still works.
    const box = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
    button.after(box);
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    button.focus();
    if (!copied) return toast("The browser wouldn't copy it. Select the text and copy it yourself.", "error");
  }
  button.classList.add("copied");
  setTimeout(() => button.classList.remove("copied"), 900);
  toast("Copied.", "success");
}

function mark(game) {
  all(".marked").forEach((each) => each.classList.remove("marked"));
  marked = game?.id ?? null;
  game?.classList.add("marked");
  if (usingKeys) game?.focus();
}

// The marked game if it is still needed, or else the next that is.
function markNeeded() {
  const games = all(".game");
  const from = Math.max(
    games.findIndex((game) => game.id === marked),
    0,
  );
  mark([...games.slice(from), ...games].find((game) => game.classList.contains("needed")));
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target.closest("input, select, textarea") || !document.getElementById("picks")) return;
  typedAhead.push(event.key);
  useKeys();
}

// One result at a time: until it is in, it isn't known which game is next.
function useKeys() {
  while (typedAhead.length && !awaitingResult) {
    const key = typedAhead.shift();
    const open = all("[data-game]");
    const at = open.findIndex((game) => game.id === marked);
    const step = { j: 1, k: -1 }[key];
    const scores = open[at] ? all("[data-score-key]", open[at].closest(".match")) : [];
    const button =
      open[at]?.querySelectorAll("[name=pick]")[PICK_KEYS.indexOf(key)] ??
      scores.find((each) => each.dataset.scoreKey === key);
    usingKeys ||= Boolean(step || button);
    if (step) mark(open.at((at + step) % open.length));
    else if (button) button.click();
    else if (key === "u") document.querySelector("[data-key=u]")?.click();
  }
}

// What the app does unasked leaves the organiser's messages where they are.
function beforeSwap(event) {
  const source = event.detail.ctx?.sourceElement;
  keptToasts = source?.closest("[data-unasked], #sync[hx-get], [data-finished]")
    ? all(".toast").map((each) => each.cloneNode(true))
    : [];
}

function refreshAfterSync() {
  const finished = document.querySelector("[data-finished]");
  if (!finished || finished.asked) return;
  finished.asked = true;
  htmx.ajax("GET", finished.dataset.finished + location.search, {
    source: finished,
    target: "#app",
    select: "#app",
    swap: "outerMorph",
  });
}

function refresh() {
  localTimes();
  if (keptToasts.length) document.getElementById("toasts").replaceChildren(...keptToasts);
  for (const field of all("select[id]")) field.value = chosen.get(field.id) ?? field.value;
  refreshAfterSync();
  all("[data-game]").forEach((game) =>
    all("[name=pick]", game).forEach((each, at) => (each.dataset.n = PICK_KEYS[at])),
  );
  markNeeded();
  expireToasts(".toast.success");
}

function afterResult(event) {
  if (event.detail.ctx?.sourceElement?.id !== "picks") return;
  if (event.detail.ctx.hx?.redirect) return; // to a preview, so keys typed ahead are for nothing
  awaitingResult = false;
  if (document.querySelector(".toast.error")) typedAhead.length = 0;
  setTimeout(useKeys);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches("[data-copy], [data-copy-from]")) copy(button);
  if (button?.matches("[data-dismiss]")) button.closest(".toast").remove();
  if (button?.matches("[name=pick]"))
    marked = (button.closest(".game") ?? button.closest(".match").querySelector(".game")).id;
  // The page may change under a double click, so its second half must not land on another button.
  if (button?.form && event.detail > 1) event.preventDefault();
});
document.addEventListener("pointerdown", () => (usingKeys = false));
document.addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    all("select[id]", form).forEach((field) => chosen.delete(field.id));
    awaitingResult ||= form.id === "picks";
    if (form.hasAttribute("hx-post")) return;
    if (Date.now() - (form.sentAt ?? 0) < DOUBLE_CLICK_MS) event.preventDefault();
    else form.sentAt = Date.now();
    if (event.submitter?.dataset.working) showWorking(event.submitter);
  },
  { capture: true },
);
document.addEventListener(
  "change",
  (event) => event.target.matches("select[id]") && chosen.set(event.target.id, event.target.value),
);
document.addEventListener("htmx:before:swap", beforeSwap);
window.addEventListener("pageshow", clearWorking); // Back may show the page as it was left
document.addEventListener("keydown", onKey);
document.addEventListener("htmx:after:swap", refresh);
document.addEventListener("htmx:finally:request", afterResult);
document.addEventListener("htmx:error", (event) => {
  if (event.detail.ctx?.request?.method === "POST" && !event.detail.ctx.sourceElement.matches("[data-unasked]")) {
    toast("Middleground didn't answer, so that may not have been saved. Is it still running?", "error");
  }
});
htmx.process(document.body); // now, not a tick later: a key pressed at once must not reload the page
refresh();
