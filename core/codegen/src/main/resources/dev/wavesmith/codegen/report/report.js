// Choosing a source line, an instruction, a finding or a point of the plot shows all that belongs to the same line.
function reveal(pane, row) {
  if (row) pane.scrollTop = row.offsetTop - pane.clientHeight / 3;
}

function choose(section, row, keptPane) {
  const sameLine = `[data-line="${row.dataset.line}"]`;
  section.querySelectorAll(".chosen").forEach((old) => old.classList.remove("chosen"));
  [row, ...section.querySelectorAll(sameLine)].forEach((each) => each.classList.add("chosen"));
  for (const pane of section.querySelectorAll(".pane")) {
    if (pane !== keptPane) reveal(pane, pane.contains(row) ? row : pane.querySelector(sameLine));
  }
}

for (const section of document.querySelectorAll("section")) {
  section.addEventListener("click", (event) => {
    const plot = event.target.closest("svg");
    const row = event.target.closest("[data-line]");
    if (plot) {
      const box = plot.getBoundingClientRect();
      const rows = section.querySelectorAll(".code div");
      const instruction = rows[Math.floor(((event.clientX - box.left) / box.width) * rows.length)];
      if (instruction) choose(section, instruction, null);
    } else if (row) {
      choose(section, row, row.closest(".pane"));
    }
  });
}
