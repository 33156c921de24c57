// The preview of sign-ups. A "tick" (of class "candidate") is one possible player: their name, and what to do with them.
(() => {
  const paste = document.querySelector(".paste");
  const KEYS = { y: "entered", r: "reserve", n: "out" };
  const STEPS = { j: 1, k: -1 };
  const within = (selector, root = paste) => [...root.querySelectorAll(selector)];
  const choiceOf = (tick) => tick.querySelector("select");
  const ticksOf = (question) => within(`.candidate[data-question="${question}"]`);
  const taken = (tick) => ("reserve" in tick.dataset ? "reserve" : "entered");
  const ownQuestions = () => within(".candidate.asked:not([data-question])");

  // Marks show each choice. A pattern's ticks stay out of the way until they are taken.
  function show() {
    const choices = new Map();
    for (const tick of within(".candidate")) {
      choices.set(tick.dataset.row, choiceOf(tick).value);
      tick.hidden = Boolean(tick.dataset.question) && ["", "out"].includes(choiceOf(tick).value);
    }
    for (const mark of within("mark")) mark.dataset.choice = choices.get(mark.dataset.of);
    let left = ownQuestions().filter((tick) => !choiceOf(tick).value).length;
    for (const question of within("fieldset")) {
      const radios = within("input", question);
      const open = ticksOf(radios[0].name).some((tick) => !choiceOf(tick).value);
      radios.forEach((radio) => (radio.required = open));
      left += open;
    }
    const count = paste.querySelector("[data-left-to-answer]");
    if (count) count.textContent = left ? `${left} left to answer` : "Nothing left to answer";
  }

  function answer(question, reading) {
    for (const tick of ticksOf(question)) choiceOf(tick).value = tick.dataset.reading === reading ? taken(tick) : "out";
  }

  function takeAccounts(button) {
    const accounts = within(".candidate[data-account]");
    for (const question of new Set(accounts.map((tick) => tick.dataset.question))) {
      for (const tick of ticksOf(question)) choiceOf(tick).value ||= "out";
    }
    for (const tick of accounts) choiceOf(tick).value = taken(tick);
    button.textContent = "✓ Taken";
  }

  // Makes a player of the words selected in a line, or else of the line without its number and its tags.
  function pick(line) {
    const selection = getSelection();
    const selected = line.contains(selection.anchorNode) ? selection.toString().trim() : "";
    const whole = line.querySelector("code").textContent.replace(/\[\/?(\w+|\*)(=[^\]]*)?\]/g, "");
    const words = selected || whole.replace(/^\s*(\d+[.):]+|[-*•] )/, "").trim();
    const row = paste.dataset.rows++;
    const blank = document.getElementById("blank-row").innerHTML;
    line.insertAdjacentHTML("beforeend", blank.replaceAll("ROW", row).replaceAll("LINE", line.dataset.line));
    const fields = within("[name^=name]", line.lastElementChild);
    const names = fields.length > 1 ? words.split(/ (?:and|with) |[&+,|]| \/ /) : [words];
    fields.forEach((field, at) => (field.value = (names[at] ?? "").trim()));
    line.classList.remove("passed");
    fields[0].focus();
  }

  function goTo(tick) {
    tick.focus({ preventScroll: true });
    tick.scrollIntoView({ block: "nearest" });
  }

  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input:not([type=radio]), select"))
      return;
    const key = event.key.toLowerCase();
    const asked = ownQuestions();
    const current = event.target.closest(".candidate");
    const open = () => asked.filter((tick) => !choiceOf(tick).value);
    if (!(key in KEYS || key in STEPS) || !asked.length) return;
    event.preventDefault();
    if (!current) {
      goTo(open()[0] ?? asked[0]); // nobody is answered for unseen
    } else if (key in STEPS) {
      goTo(asked.at((asked.indexOf(current) + STEPS[key]) % asked.length));
    } else {
      choiceOf(current).value = KEYS[key];
      const next = open().find((tick) => asked.indexOf(tick) > asked.indexOf(current)) ?? open()[0];
      goTo(next ?? paste.closest("form").querySelector(".primary"));
      show();
    }
  }

  // Pressing a button would otherwise clear the selection.
  paste.addEventListener("mousedown", (event) => event.target.matches("[data-pick]") && event.preventDefault());
  paste.closest("form").addEventListener("click", ({ target }) => {
    if (target.matches("[data-pick]")) pick(target.closest(".line"));
    if (target.matches("[data-take-accounts]")) takeAccounts(target);
    if (target.matches(".ask input")) answer(target.name, target.value);
    if (target.matches("[data-name]")) {
      const tick = target.closest(".candidate");
      tick.querySelector("[name^=name]").value = target.dataset.name;
      choiceOf(tick).value = taken(tick);
    }
    show();
  });
  // Whoever puts a name right means to enter it.
  paste.addEventListener("input", ({ target }) => {
    const tick = target.closest(".candidate");
    if (tick && target.matches("input") && ["", "out"].includes(choiceOf(tick).value))
      choiceOf(tick).value = taken(tick);
    show();
  });
  document.addEventListener("keydown", onKey);
  addEventListener("pageshow", show);
  show();
})();
