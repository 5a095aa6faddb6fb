// The proof sheets and the balance report, each made with a bar that shows its progress.
import { openDialog, toast } from "./dialogs.js";
import { counted, el } from "./dom.js";
import { showFailure, showProblems } from "./problems.js";
import { address, makeReport } from "./server.js";

const QUICK_GAMES = 200;
const THOROUGH_GAMES = 2000;

/** Resolves to what was made, or to null if it was stopped or refused. */
async function withProgress({ title, noun, lastStep, failure }, kind, fields, visitor) {
  const bar = el("progress", { "aria-label": title });
  const count = el("p", { className: "soft" }, "Starting…");
  const { answer, close } = openDialog(title, [bar, count], { Stop: undefined });
  const stopper = new AbortController();
  answer.then(() => stopper.abort());
  const advance = ({ done, total }) => {
    if (!total) return;
    Object.assign(bar, { max: total, value: done });
    count.textContent = done + 1 < total ? `${done.toLocaleString("en")} of ${counted(total, noun)}` : lastStep;
  };
  try {
    const made = await makeReport(kind, fields, advance, stopper.signal);
    close();
    return made;
  } catch (error) {
    const wasStopped = stopper.signal.aborted;
    close();
    if (!wasStopped) showFailure(failure, error, visitor);
    return null;
  }
}

const download = (kind, name) => el("a", { href: address(`made/${kind}`), download: name }).click();

export async function downloadProof(visitor) {
  const words = { title: "Laying out the cards", noun: "card", lastStep: "Making the PDF…", failure: "The PDF cannot be made yet" };
  const result = await withProgress(words, "proof", {}, visitor);
  if (!result) return;
  const { made, warnings } = result;
  download("proof", made);
  if (!warnings.length) return toast(`Downloaded ${made}.`);
  const run = () => showProblems("Warnings on the proofs", warnings, visitor);
  toast(`Downloaded ${made}, with ${counted(warnings.length, "warning")}.`, { label: "Show", run });
}

export async function showBalance(visitor, games = QUICK_GAMES) {
  const words = { title: "Bots are playing your set", noun: "game", lastStep: "Writing the report…", failure: "The set cannot be played yet" };
  const result = await withProgress(words, "balance", { games }, visitor);
  if (!result) return;
  const frame = el("iframe", { title: "Balance report", sandbox: "", src: address("made/balance?inline") });
  const more = games < THOROUGH_GAMES ? { [`Play ${counted(THOROUGH_GAMES, "game")}`]: "more" } : {};
  const { answer, dialog } = openDialog("Balance report", frame, { ...more, Close: undefined }, "full");
  dialog.querySelector(".choices").prepend(el("button", { onclick: () => download("balance", result.made) }, "Download"));
  if (await answer) showBalance(visitor, THOROUGH_GAMES);
}
