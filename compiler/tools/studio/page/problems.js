// Errors and warnings, as a designer reads them.
import { openDialog } from "./dialogs.js";
import { button, capitalized, el } from "./dom.js";
import { Refusal } from "./server.js";

const OFFERS = { definition: "Add this definition", flavor: "Move it to the flavor" };

export function placeOf({ file, cell, line, excerpt }) {
  if (cell) return `${file}, ${cell}`;
  return excerpt ? `${file}, line ${line}` : file;
}

/** What the button that takes a suggestion says: the words that it puts in, or takes out. */
export function fixLabel({ excerpt, suggestion }) {
  const [old, fixed] = [excerpt, suggestion].map((line) => line.trim().split(/\s+/));
  for (const [end, drop] of [[0, "shift"], [-1, "pop"]]) {
    while (old.length && fixed.length && old.at(end) === fixed.at(end)) {
      old[drop]();
      fixed[drop]();
    }
  }
  if (!fixed.length) return old.length ? `Remove “${old.join(" ")}”` : "Fix it";
  return `${old.length ? "Change to" : "Add"} “${fixed.join(" ")}”`;
}

/** `go` makes the place a link; `fix` adds the button that takes the suggestion or the offer. */
export function problemItem(problem, { place = placeOf(problem), go = null, fix = null } = {}) {
  return el(
    "li",
    { className: problem.severity },
    el(
      "div",
      { className: "words" },
      el("strong", {}, capitalized(problem.message)),
      place && (go ? button(place, go, "link place") : el("span", { className: "soft place" }, place)),
      problem.hint && el("div", { className: "hint" }, problem.hint.split("\n").map(capitalized).join("\n")),
    ),
    fix && button(problem.offer ? OFFERS[problem.offer.kind] : fixLabel(problem), fix, "primary"),
  );
}

/** `visitor` gives, for a problem, what opens its place, or null if nothing can. */
export function showProblems(title, problems, visitor = () => null, footnote = "") {
  const items = problems.map((problem) => {
    const visit = visitor(problem);
    const go = visit && (() => {
      close();
      visit();
    });
    const place = problem.address ? `${problem.address.name} (${placeOf(problem)})` : placeOf(problem);
    return problemItem(problem, { place, go });
  });
  const body = [el("ul", { className: "problems" }, items), footnote && el("p", { className: "soft" }, footnote)];
  const { close } = openDialog(title, body, undefined, "wide");
}

export function showFailure(title, error, visitor) {
  const problems = error instanceof Refusal ? error.problems : [{ severity: "error", message: error.message }];
  showProblems(title, problems, visitor);
}
