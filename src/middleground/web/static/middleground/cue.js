// The cue card. Each key takes one step: it copies the next thing to paste, or opens the form for the bookmark.
// A game is ticked by the key after its last step, so one that was interrupted comes up again.
// The server keeps the ticks. The step within a card, and the way of working, are kept in this browser.

(() => {
  const byId = (id) => document.getElementById(id);
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const recall = (key) => JSON.parse(localStorage.getItem(key));
  const keep = (key, value) => localStorage.setItem(key, JSON.stringify(value));
  const JOINERS = { commas: ", ", lines: "\n" };
  const BREAK_MS = 10 * 60 * 1000;

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-beside]");
    if (link && window.open(link.href, "cue", "popup,width=380,height=820")) event.preventDefault();
  });
  if (!byId("cards")) return;

  const page = byId("progress").dataset;
  const PLACE = `cue-place-${page.slug}`;
  const unsaved = new Map(); // ticks that the server hasn't acknowledged: true for created, false for taken back
  let saving = Promise.resolve();
  const tickedWith = new Map(); // for each game ticked from this page, the id of its card
  let options = recall("cue-options") ?? { way: "each", relabel: false };
  let games = [];
  // `taken` counts this card's steps so far. `before` holds the values that the site's form was last given.
  // `rested`: a break came just before this card, or within it. `formUnknown`: one came after its last step.
  let place = recall(PLACE) ?? {};
  let lastStepAt = 0; // so opening the page counts as a break

  const isGameTodo = (game) => (unsaved.has(game.id) ? !unsaved.get(game.id) : game.state === "uncreated");
  const current = () => deck().find((card) => card.id === place.id);
  const firstTodo = () => deck().find((card) => card.todo);
  const isChanged = ([caption, value]) => place.before?.[caption] !== value;
  const content = ({ ids, title, values, names }) =>
    JSON.stringify({ title: `${ids.join(", ")}: ${title}`, ids, values, names });

  // A card for each game. By choice, the games of a set share one where their forms are the same.
  function deck() {
    const groups = new Map();
    for (const game of games) {
      const alike = [game.match, game.values, game.names, isGameTodo(game) || (tickedWith.get(game.id) ?? game.state)];
      const key = options.whole ? JSON.stringify(alike) : game.id;
      groups.set(key, [...(groups.get(key) ?? []), game]);
    }
    return [...groups.values()].map(cardFor);
  }

  function cardFor(group) {
    const [first] = group;
    const card = { ...first, ids: group.map((game) => game.id), todo: isGameTodo(first) };
    if (options.whole) card.values = [...first.values, ["Games", `${group.length}`]];
    if (group.length > 1) card.title = `${first.kind}, ${group.length} games`;
    return card;
  }

  function turnTo(card, before, rested = false) {
    place = card ? { id: card.id, content: content(card), taken: 0, before, rested } : {};
  }

  // After a break the form may have been reset, so the card starts again and trusts nothing to be there.
  // One that was pasted to its end may have been created, so it waits for its tick.
  function noticeBreak() {
    if (Date.now() - lastStepAt < BREAK_MS || place.formUnknown || !(place.taken || place.before)) return;
    const card = current();
    if (!card) return;
    const pasted = place.taken >= steps(card).length;
    turnTo(card, undefined, true);
    if (pasted) place.taken = steps(card).length;
    place.formUnknown = pasted;
    show();
  }

  function steps(card) {
    if (options.way === "bookmark") return [{ words: "open the form" }];
    const label = card.values.find(([caption]) => caption === "Label");
    const pastes =
      options.relabel || isChanged(label) ? [{ words: "copy the label", text: label[1], shows: [label[1]] }] : [];
    const joiner = JOINERS[options.way];
    if (joiner) return [...pastes, { words: "copy the names", text: card.names.join(joiner), shows: card.names }];
    return [...pastes, ...card.names.map((name) => ({ words: `copy ${name}`, text: name, shows: [name] }))];
  }

  function next() {
    noticeBreak();
    lastStepAt = Date.now();
    const card = current();
    if (!card) return;
    if (place.taken >= steps(card).length) {
      tick(card, true);
      turnTo(firstTodo(), place.formUnknown ? undefined : Object.fromEntries(card.values), place.formUnknown);
    }
    if (current()) place.taken += 1;
    else saving.then(() => unsaved.size || current() || sync());
    show();
    if (options.way === "bookmark" && current()) byId("form").click();
    else copyStep();
  }

  function sync() {
    byId("sync").querySelector("form").requestSubmit();
  }

  function checkFirst() {
    saving.then(sync);
  }

  function back() {
    noticeBreak();
    lastStepAt = Date.now();
    const cards = deck();
    const earlier = current()
      ? cards.slice(
          0,
          cards.findIndex((card) => card.id === place.id),
        )
      : cards;
    const previous = earlier.findLast((card) => card.number === null && !card.todo && card.state !== "questioned");
    if (place.taken > 1 || !previous) {
      place.taken = Math.max(place.taken - 1, 0);
      place.formUnknown = false;
    } else {
      tick(previous, false);
      turnTo(deck().find((card) => card.ids.includes(previous.id)));
      place.taken = steps(current()).length;
    }
    show();
    copyStep();
  }

  function copyStep() {
    const text = current() && steps(current())[place.taken - 1]?.text;
    if (text) copy(byId("next"), text);
  }

  function tick(card, created) {
    for (const id of card.ids) {
      unsaved.set(id, created);
      tickedWith.set(id, card.id);
    }
    saving = saving.then(save);
  }

  async function save() {
    try {
      for (const [id, created] of [...unsaved]) {
        const body = new URLSearchParams({ csrfmiddlewaretoken: page.csrf, back: "cue", label: id, done: created });
        const reply = await fetch(page.tick, { method: "POST", body, headers: { "HX-Request": "true" } });
        const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
        const refusal = fresh.querySelector(".toast.error span");
        if (!fresh.getElementById("progress")) throw new Error("The reply is not the cue card.");
        if (refusal) toast(refusal.textContent, "error");
        if (unsaved.get(id) === created) unsaved.delete(id);
        for (const part of ["progress", "first", "slips"]) byId(part).replaceWith(fresh.getElementById(part));
        read(); // before any key: this game is no longer in `unsaved`, so the cards must know of its tick
      }
    } catch {
      byId("unsaved").hidden = false;
      byId("unsaved").textContent =
        `Not saved yet: ${[...unsaved.keys()].join(", ")}. Is Middleground still running, ` +
        "and are you signed in? The next tick tries again, and a sync finds these games anyway.";
    }
  }

  // Stay on a card that has been begun, unless it has since been created or changed.
  function read() {
    if (!byId("cards")) return;
    games = JSON.parse(byId("cards").textContent);
    const card = current();
    if (!card || !place.taken || !card.todo || content(card) !== place.content) turnTo(firstTodo());
    noticeBreak();
    byId("unsaved").hidden = true;
    show();
  }

  function show() {
    const card = current();
    keep(PLACE, place);
    byId("way").value = options.way;
    byId("relabel").checked = options.relabel;
    byId("whole").checked = Boolean(options.whole);
    byId("forgets").hidden = options.way === "bookmark";
    byId("teach").hidden = options.way !== "bookmark";
    byId("card").hidden = !card;
    byId("done").hidden = Boolean(card);
    for (const link of [byId("form"), byId("waiting")]) {
      // With only a new fragment, the browser would stay on the page that the last game left it on.
      const suffix =
        card &&
        `&n=${games.findIndex((game) => game.id === card.id) + 1}#middleground=${encodeURIComponent(content(card))}`;
      link.href = link.dataset.page + (suffix ?? "");
    }
    if (card) showCard(card);
  }

  function showCard(card) {
    const [last, coming] = [steps(card)[place.taken - 1], steps(card)[place.taken]];
    const copier = (text) => {
      const button = make("button", { type: "button", className: "copy", textContent: text });
      button.dataset.copy = text;
      if (last?.shows?.includes(text)) button.ariaCurrent = "true";
      return button;
    };
    const row = ([caption, value]) => {
      const [line, cell] = [make("div"), make("dd")];
      cell.append(copier(value));
      line.append(make("dt", { textContent: caption }), cell);
      return line;
    };
    const side = (names) => {
      const box = make("span", { className: "mates" });
      box.append(...names.map(copier));
      return box;
    };
    byId("card").querySelector("h2").textContent = card.title;
    byId("game").textContent = card.ids.length > 1 ? card.match : card.id;
    byId("rested").hidden = !place.rested;
    byId("names").replaceChildren(...card.sides.map(side));
    byId("changed").replaceChildren(...card.values.filter(isChanged).map(row));
    byId("same").replaceChildren(...card.values.filter((each) => !isChanged(each)).map(row));
    const afterwards = deck().some((other) => other.id !== card.id && other.todo) ? "next game" : "check with the site";
    byId("next").textContent = coming ? `Next: ${coming.words}` : `Created: ${afterwards}`;
  }

  document.addEventListener("keydown", (event) => {
    const action = { " ": next, ArrowRight: next, Backspace: back, ArrowLeft: back }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.closest("input, select, summary, #check button, #first button")) return;
    event.preventDefault();
    if (!event.repeat) action();
  });
  // Firefox clicks a focused button when Space comes up, whatever was done when it went down.
  document.addEventListener(
    "keyup",
    (event) => event.key === " " && event.target.closest("#card, #done") && event.preventDefault(),
  );
  document.addEventListener("click", (event) => {
    if (event.target.id === "bookmark") {
      event.preventDefault();
      toast("Drag it to your bookmarks bar, and click it there while the site's form is open.", "success");
    }
    // The second half of a double click would skip a paste, or tick a game that nobody has created.
    if (event.detail < 2) ({ next, back, reopen: back, "check-first": checkFirst })[event.target.id]?.();
  });
  document.addEventListener("change", (event) => {
    options = { way: byId("way").value, relabel: byId("relabel").checked, whole: byId("whole").checked };
    keep("cue-options", options);
    turnTo(firstTodo(), place.before);
    event.target.blur();
    show();
  });
  document.addEventListener("htmx:after:swap", read);
  window.addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
  window.addEventListener("focus", noticeBreak);
  setInterval(noticeBreak, 15000);
  read();
})();
