// Putting a clash to the user.
import { openDialog } from "./dialogs.js";
import { el } from "./dom.js";

function version(title, text, other) {
  const shared = new Set(other?.split("\n"));
  const lines = text?.split("\n").map((line) => el(other === null || shared.has(line) ? "div" : "mark", {}, line || " "));
  const body = lines ? el("pre", { tabIndex: 0 }, lines) : el("p", { className: "soft" }, "It has been removed or renamed.");
  return el("section", { "aria-label": title }, el("h3", {}, title), body);
}

/** Resolves to "mine" or "theirs", or to undefined if the choice is put off. */
export function askAboutClash({ target, text, theirs }) {
  const body = [
    el("p", {}, `Another program changed ${target.file} while you were editing. Nothing has been overwritten.`),
    el("div", { className: "versions" }, version("Yours", text, theirs), version("In the file", theirs, text)),
  ];
  const choices = { "Save mine": "mine", [theirs === null ? "Discard mine" : "Use the file’s"]: "theirs", "Decide later": undefined };
  const { answer, dialog } = openDialog("Which version should stay?", body, choices, "wide");
  for (const pre of dialog.querySelectorAll("pre")) pre.querySelector("mark")?.scrollIntoView({ block: "center" });
  return answer;
}
