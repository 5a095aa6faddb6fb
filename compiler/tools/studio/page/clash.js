// Putting a clash to the user.
import { openDialog } from "./dialogs.js";
import { counted, el } from "./dom.js";
import { ask } from "./server.js";

/** How many lines that are alike stay in view on each side of a difference. */
const CONTEXT = 3;

const line = (tag) => (text) => el(tag, {}, text || " ");

function version(title, runs, side) {
  const lines = runs.flatMap(({ alike, [side]: own }) => {
    if (!alike || own.length <= 3 * CONTEXT) return own.map(line(alike ? "div" : "mark"));
    const gap = el("div", { className: "soft" }, `… ${counted(own.length - 2 * CONTEXT, "line")} alike …`);
    return [...own.slice(0, CONTEXT).map(line("div")), gap, ...own.slice(-CONTEXT).map(line("div"))];
  });
  const body = lines.length ? el("pre", { tabIndex: 0 }, lines) : el("p", { className: "soft" }, "It has been removed or renamed.");
  return el("section", { "aria-label": title }, el("h3", {}, title), body);
}

/**
 * Resolves to a `choice` of "mine", "theirs", "both", or undefined if it is put off.
 * `merged` has every line of both versions.
 */
export async function askAboutClash({ target, text, theirs }) {
  const { runs } = theirs === null ? { runs: [{ alike: true, mine: text.split("\n"), theirs: [] }] } : await ask("compare", { mine: text, theirs });
  const body = [
    el("p", {}, `Another program changed ${target.file} while you were editing. Nothing has been overwritten.`),
    el("div", { className: "versions" }, version("Yours", runs, "mine"), version("In the file", runs, "theirs")),
  ];
  const choices = theirs === null ? { "Save mine": "mine", "Discard mine": "theirs" }
    : { "Keep both": "both", "Save mine": "mine", "Use the file’s": "theirs" };
  const choice = await openDialog("Which version should stay?", body, { ...choices, "Decide later": undefined }, "wide").answer;
  return { choice, merged: runs.flatMap((run) => (run.alike ? run.mine : [...run.theirs, ...run.mine])).join("\n") };
}
