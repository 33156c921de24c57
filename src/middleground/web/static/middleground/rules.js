// Choosing a preset fills in its settings. What is saved is always what the fields show.
document.addEventListener("change", ({ target }) => {
  if (target.name !== "rules") return;
  const values = JSON.parse(target.closest("[data-presets]").dataset.presets)[target.value];
  for (const [name, value] of Object.entries(values)) {
    const field = target.form.elements[name];
    if (field) field.value = value;
  }
});
