// Choosing a preset fills in its settings. Each field's hidden twin follows, so that only later edits count as changes.
document.addEventListener("change", ({ target }) => {
  if (target.name !== "rules") return;
  const values = JSON.parse(target.closest("[data-presets]").dataset.presets)[target.value];
  for (const field of target.form.elements) {
    const value = values[field.name.replace(/^initial-/, "")];
    if (value !== undefined) field.value = value;
  }
});
