// Filters the cases and shows long lists a part at a time. The page can be read without it.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const words = document.getElementById("words");
const matches = document.getElementById("matches");

const problems = all(".problem").map((element) => ({
  element,
  name: element.querySelector("h2").textContent.toLowerCase(),
  solutions: all(".solution", element).map((element) => {
    const list = element.querySelector(".cases");
    return {
      element,
      name: element.querySelector(".label").textContent.toLowerCase(),
      wasOpen: element.open,
      cases: [...list.children],
      matching: [...list.children],
      rows: Number(list.dataset.rows),
      button: element.querySelector(".more"),
    };
  }),
}));

/** A case's verdict, and the text that the filter looks in. Read only once there is a filter. */
const descriptions = new Map();
function describe(row) {
  if (!descriptions.has(row)) {
    const text = (selector) => row.querySelector(selector)?.textContent ?? "";
    const verdict = text(".verdict");
    descriptions.set(row, { verdict, text: `${text(".name")} ${text(".reason")}`.toLowerCase() });
  }
  return descriptions.get(row);
}

/** Shows the first `count` of the solution's matching cases. */
function show(solution, count) {
  const shown = new Set(solution.matching.slice(0, count));
  solution.cases.forEach((row) => row.classList.toggle("later", !shown.has(row)));
  solution.shown = shown.size;
  const rest = solution.matching.length - shown.size;
  solution.button.hidden = rest === 0;
  solution.button.textContent = `Show more (${rest.toLocaleString("en")} left)`;
}

let wasFiltered = false;
function filter() {
  const verdict = document.querySelector("[name=verdict]:checked").value;
  const wanted = words.value.toLowerCase().split(/\s+/).filter(Boolean);
  const isFiltered = verdict !== "" || wanted.length > 0;
  let count = 0;
  for (const problem of problems) {
    for (const solution of problem.solutions) {
      const missing = wanted.filter((word) => !`${problem.name} ${solution.name}`.includes(word));
      solution.matching = solution.cases.filter((row) => {
        const { verdict: own, text } = describe(row);
        return (!verdict || own === verdict) && missing.every((word) => text.includes(word));
      });
      show(solution, solution.rows);
      count += solution.matching.length;
      if (!wasFiltered) solution.wasOpen = solution.element.open;
      solution.element.open = isFiltered || solution.wasOpen;
      solution.element.hidden = solution.matching.length === 0 && (verdict !== "" || missing.length > 0);
    }
    const isNamed = !verdict && wanted.every((word) => problem.name.includes(word));
    problem.element.hidden = !isNamed && problem.solutions.every(({ element }) => element.hidden);
  }
  wasFiltered = isFiltered;
  const sentence = count === 1 ? "1 case matches" : `${count.toLocaleString("en")} cases match`;
  matches.value = isFiltered ? sentence : "";
}

for (const solution of problems.flatMap((problem) => problem.solutions)) {
  show(solution, solution.rows);
  solution.button.addEventListener("click", () => {
    const next = solution.matching[solution.shown];
    show(solution, solution.shown * 4);
    // The button may be gone, so the keyboard moves on to the first new row, even a bare one.
    const row = next.querySelector("summary") ?? Object.assign(next, { tabIndex: -1 });
    row.focus({ preventScroll: true });
  });
}

document.querySelector("search").addEventListener("input", filter);

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== words && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    words.select();
    words.focus();
  }
});

document.addEventListener("click", ({ target }) => {
  const picture = target.closest("figure button");
  picture?.setAttribute("aria-pressed", picture.getAttribute("aria-pressed") === "false");
});

function explainBrokenPicture(image) {
  const note = document.createElement("p");
  note.className = "callout idle";
  note.textContent = "No picture: the picture program's SVG is not well formed, or lacks its xmlns";
  image.closest("figure")?.replaceWith(note);
}
for (const image of document.images) {
  image.addEventListener("error", () => explainBrokenPicture(image));
}
for (const image of all(".case[open] img")) {
  image.decode().catch(() => explainBrokenPicture(image));
}

const time = document.querySelector("time");
const finished = new Date(1000 * time.dataset.seconds);
time.dateTime = finished.toISOString();
time.textContent = finished.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
