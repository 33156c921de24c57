// Middleground's bookmark. It learns a form from one game filled in by hand, then fills it from each later card.
// It never submits and sends nothing. What it learns stays in this browser, and a card is only ever text.
(() => {
  const LESSON = `middleground ${location.pathname} ${new URLSearchParams(location.search).get("mode")}`;
  const FILLED = "middleground filled";
  const REMEMBERED_GAMES = 1000;
  const SEPARATOR = /\s*[,;\n]\s*/;
  const plain = (text) => text.toLowerCase().replace(/\s+/g, " ").trim();
  const bare = (text) => plain(text.replace(/\(.*?\)/g, ""));
  const stem = (field) => field.key.replace(/\d+/g, "");
  const one = (list) => (list.length === 1 ? list[0] : undefined);

  // The card in the address, or the last one seen in this tab: the invitation page is reached by the site's own links.
  function readCard() {
    try {
      const given = location.hash.match(/^#middleground=(.*)/);
      const text = given ? decodeURIComponent(given[1]) : sessionStorage.getItem("middleground card");
      const { title, ids = [title], values, names } = JSON.parse(text);
      sessionStorage.setItem("middleground card", text);
      const pairs = values.map(([key, value]) => [`${key}`, `${value}`]);
      return { title: `${title}`, ids: ids.map(String), values: pairs, names: names.map(String) };
    } catch {
      return undefined;
    }
  }

  // The games that a form has held. The bookmark can't see whether they were then created, so it asks before a repeat.
  const filled = () => JSON.parse(localStorage.getItem(FILLED)) ?? [];
  const gamesOf = (card) => card.ids.map((id) => `${Object.fromEntries(card.values).Tournament} ${id} ${card.names}`);
  const wasFilled = (card) => gamesOf(card).some((game) => filled().includes(game));

  function noteFilled(card) {
    localStorage.setItem(FILLED, JSON.stringify([...filled(), ...gamesOf(card)].slice(-REMEMBERED_GAMES)));
  }

  // Each form, as a list of fields. A field is a text box, a select, or the radios or checkboxes that share a name.
  function readForms() {
    const forms = new Map();
    for (const input of document.querySelectorAll("input, select, textarea")) {
      if (/hidden|password|file|submit|button|image|reset/.test(input.type)) continue;
      if (!forms.has(input.form)) forms.set(input.form, []);
      const [fields, name] = [forms.get(input.form), input.name || input.id];
      const namesakes = fields.filter((field) => field.name === name);
      if (namesakes.length && /radio|checkbox/.test(input.type)) namesakes[0].inputs.push(input);
      else fields.push({ name, key: `${name} ${namesakes.length}`, inputs: [input] });
    }
    return [...forms.values()].map((fields) => fields.map(describe));
  }

  // `choices` are those of a select or a group, each with its words. A lone checkbox is the choice "Yes".
  function describe({ key, inputs }) {
    const [first] = inputs;
    const label = (input) =>
      input.labels[0]?.textContent.trim() || input.nextSibling?.textContent.trim() || input.value;
    const lone = first.type === "checkbox" && inputs.length === 1;
    const choice = (element, words, flag) => ({ element, words, flag, on: element[flag] });
    let choices;
    if (first.options) choices = [...first.options].map((option) => choice(option, option.text, "selected"));
    else if (/radio|checkbox/.test(first.type))
      choices = inputs.map((box) => choice(box, lone ? "Yes" : label(box), "checked"));
    const holds = choices ? choices.filter((each) => each.on).map((each) => each.words) : [first.value];
    const heading = first.closest("fieldset, tr")?.querySelector("legend, th, td")?.textContent ?? "";
    const caption = plain(
      `${key} ${heading} ${lone ? label(first) : (first.labels[0]?.firstChild?.textContent ?? "")}`,
    );
    return { key, inputs, choices, lone, holds, caption };
  }

  // If the field holds this value, the words before and after it: "2 players" gives "" and " players".
  function around(field, value) {
    if (field.lone) return plain(value) === (field.holds.length ? "yes" : "no") ? ["", ""] : undefined;
    if (field.holds.length !== 1) return undefined;
    if (plain(field.holds[0]) === plain(value) || (field.choices && bare(field.holds[0]) === plain(value)))
      return ["", ""];
    const number = field.choices && bare(field.holds[0]).match(/^(\D*)(\d+)(\D*)$/);
    return number && number[2] === value ? [number[1], number[3]] : undefined;
  }

  function study(fields, card) {
    const found = {};
    for (const [key, value] of card.values) {
      const holding = fields.filter((field) => around(field, value));
      const words = plain(key)
        .match(/\w{3,}/g)
        .map((word) => word.slice(0, 5));
      const captioned = holding.filter((field) => words.some((word) => field.caption.includes(word)));
      // A "Yes", or a value that the card has twice, could be anything. Only a caption can place it.
      const telling = !/^(yes|no|none)$/i.test(value) && one(card.values.filter((each) => each[1] === value));
      const field = one(captioned) ?? (telling && one(holding));
      if (field) found[key] = { field: field.key, around: around(field, value) };
    }
    const wanted = card.names.map(plain);
    const invites = (field) => field.holds[0].split(SEPARATOR).some((name) => wanted.includes(plain(name)));
    const box = fields.find((field) => !field.choices && invites(field));
    const names = box && { stem: stem(box), separator: box.holds[0].trim().match(SEPARATOR)?.[0] };
    const isBox = (field) =>
      !field.choices &&
      stem(field) === names?.stem &&
      (invites(field) || (!field.holds[0] && fields.indexOf(field) > fields.indexOf(box)));
    const others = fields.filter((field) => !isBox(field));
    const choices = Object.fromEntries(others.map((field) => [field.key, field.holds]));
    // An invitation page's other fields say which game it is, so they are never repeated.
    return { found, names, choices, invitation: !found.Label && !found.Map };
  }

  function learn(card) {
    const lessons = readForms().map((fields) => study(fields, card));
    const lesson = lessons.find((each) => each.found.Label) ?? lessons.find((each) => each.names);
    if (!lesson)
      return say(card, "Nothing learnt yet. Fill in this game by hand, then click the bookmark again.", [], true);
    localStorage.setItem(LESSON, JSON.stringify(lesson));
    if (!lesson.invitation) noteFilled(card);
    const lacking = lesson.invitation ? [] : card.values.filter(([key]) => !lesson.found[key]);
    const notes = lacking.map(
      ([key, value]) => `Check ${key}: ${value}. It wasn't found, so it is yours to check on every form.`,
    );
    if (!lesson.names) notes.push("No names were found. If they are invited on another page, teach it that page too.");
    const task = lesson.invitation ? "send these invitations" : "create this game";
    say(card, `Learnt. Now ${task} yourself.`, notes, lacking.length > 0);
  }

  // Gives whether the field offers these words. If it doesn't, it is left alone.
  function put(field, wanted, highlight) {
    if (field.choices) {
      const offer = (words) =>
        one(field.choices.filter((each) => plain(each.words) === plain(words))) ??
        one(field.choices.filter((each) => bare(each.words) === plain(words)));
      const chosen = wanted.filter((words) => !(field.lone && plain(words) === "no")).map(offer);
      if (chosen.includes(undefined) || chosen.some((each) => each.element.disabled)) return false;
      for (const each of field.choices) each.element[each.flag] = chosen.includes(each);
    } else {
      if (field.inputs[0].maxLength >= 0 && wanted[0].length > field.inputs[0].maxLength) return false;
      field.inputs[0].value = wanted[0];
    }
    const input = field.inputs.find((each) => each.checked) ?? field.inputs[0];
    const altered = `${describe(field).holds}` !== `${field.holds}`;
    if (altered) for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
    if (altered || highlight) input.style.outline = "3px solid #e2a019";
    return true;
  }

  function fill(card, lesson) {
    const isBox = (field) => !field.choices && stem(field) === lesson.names?.stem && !(field.key in lesson.choices);
    const keys = (fields) => fields.filter((field) => !isBox(field)).map((field) => field.key);
    const fits = (fields) =>
      `${keys(fields)}` === `${Object.keys(lesson.choices)}` && (!lesson.names || fields.some(isBox));
    // Looked up afresh each time, since one choice may add or replace fields.
    const form = () => readForms().find(fits) ?? [];
    const set = (key, wanted, highlight) => form().some((field) => field.key === key && put(field, wanted, highlight));
    if (!form().length) {
      return say(
        card,
        "The form has changed, and must be learnt again. Fill in this game by hand, then press Learn again.",
        [],
        true,
      );
    }
    const missed = [];
    // A form that was taught with a number of games may remember it, so a card for one game has to say so.
    const values = Object.entries({ ...(lesson.found.Games && { Games: "1" }), ...Object.fromEntries(card.values) });
    const placed = Object.values(lesson.found).map((each) => each.field);
    const repeated = Object.entries(lesson.choices).filter(([key]) => !placed.includes(key));
    if (!lesson.invitation) {
      noteFilled(card);
      for (const [key, holds] of repeated) {
        if (!set(key, holds)) missed.push(`${key.replace(/ \d+$/, "")}: ${holds}`);
      }
      for (const [key, value] of values) {
        if (lesson.found[key]) set(lesson.found[key].field, [lesson.found[key].around.join(value)], true);
      }
      // Read back, since setting one field may have reset another.
      for (const [key, value] of values) {
        const field = form().find((each) => each.key === lesson.found[key]?.field);
        if (!field) missed.push(`${key}: ${value} (its field was never found)`);
        else if (!around(field, value)) missed.push(`${key}: ${value}`);
      }
    }
    const texts = lesson.names?.separator ? [card.names.join(lesson.names.separator)] : card.names;
    const entered = form()
      .filter(isBox)
      .map((box, at) => put(box, [texts[at] ?? ""], at < texts.length));
    if (lesson.names) missed.push(...texts.filter((_, at) => !entered[at]).map((text) => `Invite: ${text}`));
    form().at(-1)?.inputs[0].scrollIntoView({ block: "center" });
    if (missed.length) say(card, "Not ready yet. Check these, and set them by hand:", missed, true);
    else
      say(
        card,
        `Filled in. Look it over, then ${lesson.invitation ? "send it" : "create the game"}${lesson.names ? "" : " and invite its players"}.`,
      );
  }

  function askBeforeRepeat(card, lesson) {
    const panel = say(
      card,
      "This game has been on the form before, so nothing was changed. " +
        "If you created it, go to the cue card for the next.",
      [],
      true,
    );
    const again = { textContent: "It wasn't created: fill it again", onclick: () => fill(card, lesson) };
    panel.append(Object.assign(document.createElement("button"), again));
  }

  function say(card, text, lines = [], warning = false) {
    const add = (parent, tag, textContent = "") =>
      parent.appendChild(Object.assign(document.createElement(tag), { textContent }));
    document.getElementById("middleground")?.remove();
    const panel = Object.assign(document.createElement("div"), { id: "middleground", role: "status" });
    panel.style.cssText = `position: sticky; top: 0; z-index: 99999; padding: 8px 14px; font: 15px/1.5 sans-serif;
      text-align: left; color: #fff; background: ${warning ? "#7d2118" : "#14343b"}`;
    if (card && localStorage.getItem(LESSON)) {
      Object.assign(add(panel, "button", "Learn again"), { onclick: () => learn(card) }).style.float = "right";
    }
    if (card) add(panel, "b", `${card.title}. ${card.names.join(", ")}`);
    add(panel, "div", text);
    for (const line of lines) add(panel, "div", `• ${line}`);
    document.body.prepend(panel);
    return panel;
  }

  const [card, lesson] = [readCard(), JSON.parse(localStorage.getItem(LESSON))];
  if (!card) say(card, "There is no card here. Open this form from Middleground's cue card.", [], true);
  else if (!lesson) learn(card);
  else if (!lesson.invitation && wasFilled(card)) askBeforeRepeat(card, lesson);
  else fill(card, lesson);
})();
