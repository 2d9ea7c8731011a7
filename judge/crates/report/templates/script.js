// Filters the cases, shows long lists a part at a time, and serves the keyboard and the Copy buttons.
// The page can be read without it.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const search = document.querySelector("search");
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
      list,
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
    const name = text(".name").toLowerCase();
    descriptions.set(row, { verdict: text(".verdict"), name, text: `${name} ${text(".reason").toLowerCase()}` });
  }
  return descriptions.get(row);
}

/** A case whose very name was typed comes first, and one that matches only by its reason comes last. */
function rank(row, wanted) {
  const { name } = describe(row);
  if (wanted.includes(name) || wanted.join(" ") === name) return 0;
  if (wanted.includes(name.split("/").at(-1))) return 1;
  return wanted.some((word) => name.includes(word)) ? 2 : 3;
}

/** Shows the first `count` of the solution's matching cases. */
function show(solution, count) {
  const shown = new Set(solution.matching.slice(0, count));
  solution.cases.forEach((row) => row.classList.toggle("later", !shown.has(row)));
  if ([...shown].some((row, index) => row !== solution.list.children[index])) solution.list.prepend(...shown);
  solution.shown = shown.size;
  const rest = solution.matching.length - shown.size;
  solution.button.hidden = rest === 0;
  solution.button.textContent = `Show more (${rest.toLocaleString("en")} left)`;
}

let wasFiltered = false;
let bestMatch;
function filter() {
  const verdicts = document.querySelector("[name=verdict]:checked").value.split(" ").filter(Boolean);
  const wanted = words.value.toLowerCase().split(/\s+/).filter(Boolean);
  const isFiltered = verdicts.length > 0 || wanted.length > 0;
  let count = 0;
  bestMatch = undefined;
  for (const problem of problems) {
    for (const solution of problem.solutions) {
      const missing = wanted.filter((word) => !`${problem.name} ${solution.name}`.includes(word));
      solution.matching = solution.cases.filter((row) => {
        const { verdict, text } = describe(row);
        return (verdicts.length === 0 || verdicts.includes(verdict)) && missing.every((word) => text.includes(word));
      });
      const ranks = new Map(solution.matching.map((row) => [row, rank(row, wanted)]));
      const [first] = solution.matching.sort((a, b) => ranks.get(a) - ranks.get(b));
      if (isFiltered && first && (!bestMatch || ranks.get(first) < rank(bestMatch, wanted))) bestMatch = first;
      show(solution, solution.rows);
      count += solution.matching.length;
      if (!wasFiltered) solution.wasOpen = solution.element.open;
      solution.element.open = isFiltered || solution.wasOpen;
      solution.element.hidden = solution.matching.length === 0 && (verdicts.length > 0 || missing.length > 0);
    }
    const isNamed = verdicts.length === 0 && wanted.every((word) => problem.name.includes(word));
    problem.element.hidden = !isNamed && problem.solutions.every(({ element }) => element.hidden);
  }
  wasFiltered = isFiltered;
  const sentence = count === 1 ? "1 case matches" : `${count.toLocaleString("en")} cases match`;
  matches.value = isFiltered ? sentence : "";
  // The best match is shown with as much as fits of what stands above it.
  if (search.getBoundingClientRect().top <= 0) document.querySelector("main").scrollIntoView();
  if (bestMatch) headOf(bestMatch).scrollIntoView({ block: "nearest" });
}

/** The part of a solution's or a case's row that takes the keyboard. A bare row is made able to. */
function headOf(row) {
  return row.querySelector("summary") ?? Object.assign(row, { tabIndex: -1 });
}

for (const solution of problems.flatMap((problem) => problem.solutions)) {
  show(solution, solution.rows);
  solution.button.addEventListener("click", () => {
    const next = solution.matching[solution.shown];
    show(solution, solution.shown * 4);
    // The button may be gone, so the keyboard moves on to the first new row.
    headOf(next).focus({ preventScroll: true });
  });
}

search.addEventListener("input", filter);

const ROWS = ".solution:not([hidden]), .solution[open]:not([hidden]) .case:not(.later)";
function moveTo(row) {
  const head = headOf(row);
  head.focus({ preventScroll: true });
  head.scrollIntoView({ block: "nearest" });
}

/** Returns whether the key meant something where it was pressed. */
function handleKey({ key, target }) {
  if (target === words) {
    const first = bestMatch ?? document.querySelector(ROWS);
    if (!first || (key !== "ArrowDown" && key !== "Enter")) return false;
    if (key === "Enter") first.open = true;
    moveTo(first);
    return true;
  }
  if (key === "/") {
    words.select();
    words.focus();
    return true;
  }
  const row = target.matches("summary") ? target.parentElement : target;
  if (!row.matches(ROWS)) return false;
  if (key === "ArrowDown" || key === "ArrowUp") {
    const rows = all(ROWS);
    const next = rows[rows.indexOf(row) + (key === "ArrowDown" ? 1 : -1)];
    if (next) moveTo(next);
    return next !== undefined;
  }
  if (key !== "ArrowRight" && key !== "ArrowLeft") return false;
  row.open = key === "ArrowRight";
  return true;
}

document.addEventListener("keydown", (event) => {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey || event.isComposing;
  if (!isShortcut && handleKey(event)) event.preventDefault();
});

/** A page that is served over plain HTTP has no `navigator.clipboard`, and a frame may be refused it. */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return isCopied;
  }
}

function decode(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

document.addEventListener("click", async ({ target: button }) => {
  if (!button.matches(".copy")) return;
  const { base64 } = button.dataset;
  const isCopied = await copy(base64 ? decode(base64) : button.previousElementSibling.textContent);
  button.textContent = isCopied ? "Copied" : "Not allowed";
  setTimeout(() => (button.textContent = "Copy"), 2000);
});

/** The lines of a diff do not wrap, so a mismatch that is out of sight is scrolled to the middle. */
function revealMismatch(row) {
  const mark = row.querySelector(".lines mark");
  if (!mark) return;
  const lines = mark.closest(".lines");
  const [inner, outer] = [mark, lines].map((it) => it.getBoundingClientRect());
  if (inner.right > outer.right - outer.width / 10) lines.scrollLeft += inner.left - outer.left - outer.width / 2;
}
all(".case[open]").forEach(revealMismatch);
document.addEventListener("toggle", ({ target }) => target.open && revealMismatch(target), true);

// The two sides of a diff scroll together. A side that has reached its end does not hold the other back.
document.addEventListener("scroll", ({ target }) => {
  if (!target.matches?.(".lines")) return;
  const other = all(".lines", target.closest(".diff")).find((it) => it !== target);
  const isAtEnd = target.scrollLeft >= target.scrollWidth - target.clientWidth - 1;
  if (!isAtEnd || other.scrollLeft < target.scrollLeft) other.scrollLeft = target.scrollLeft;
}, true);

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
