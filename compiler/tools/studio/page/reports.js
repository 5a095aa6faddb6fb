// The proof sheets and the balance report, each made with a bar that shows its progress.
import { openDialog, toast } from "./dialogs.js";
import { counted, el, field, offer, range, remark, select } from "./dom.js";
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

/** Resolves to the decks, format and players to play with, or to undefined. */
async function chooseMatches({ decks, formats }, last) {
  const boxes = decks.map(({ name }) => el("input", { type: "checkbox", value: name, checked: last?.decks.includes(name) ?? true }));
  const players = select([]);
  const format = select([["", "Each deck’s own"], ...Object.keys(formats)], { onchange: () => offerPlayers() });
  const offerPlayers = () => {
    const [fewest, most] = formats[format.value] ?? Object.values(formats)[0];
    offer(players, range(fewest, most));
    players.disabled = fewest === most;
  };
  format.value = last?.format ?? "";
  offerPlayers();
  const choices = decks.map((deck, at) => el("label", { className: "row" }, boxes[at], deck.name, el("span", { className: "soft" }, deck.format)));
  const body = [field("Format", format), field("Players", players), decks.length ? el("fieldset", {}, el("legend", {}, "Decks"), choices) : remark("This set has no decks, so all of its cards are played.")];
  const { answer, dialog } = openDialog("What should the bots play?", body, { Cancel: undefined, Play: true });
  dialog.oninput = () => (dialog.querySelector(".choices").lastChild.disabled = boxes.length > 0 && !boxes.some((box) => box.checked));
  if (!(await answer)) return undefined;
  return { decks: boxes.filter((box) => box.checked).map((box) => box.value), format: format.value, players: players.selectedIndex ? Number(players.value) : null };
}

export async function showBalance(visitor, listing) {
  const words = { title: "Bots are playing your set", noun: "game", lastStep: "Writing the report…", failure: "The set cannot be played yet" };
  let matches = listing.decks.length > 1 && !listing.counts.error ? await chooseMatches(listing) : { decks: [] };
  for (let games = QUICK_GAMES; matches; ) {
    const result = await withProgress(words, "balance", { games, ...matches }, visitor);
    const next = result && (await showReport(result.made, games));
    if (!next) return;
    if (next === "more") games = THOROUGH_GAMES;
    else [games, matches] = [QUICK_GAMES, await chooseMatches(listing, matches.decks.length ? matches : null)];
  }
}

function showReport(name, games) {
  // It runs no script, but this page must hear the keys that are pressed in it.
  const frame = el("iframe", { title: "Balance report", sandbox: "allow-same-origin", src: address("made/balance?inline") });
  const more = games < THOROUGH_GAMES ? { [`Play ${counted(THOROUGH_GAMES, "game")}`]: "more" } : {};
  const { answer, dialog, close } = openDialog("Balance report", frame, { "Other decks or format": "other", ...more, Close: undefined }, "full");
  frame.onload = () => frame.contentDocument.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  dialog.querySelector(".choices").prepend(el("button", { onclick: () => download("balance", name) }, "Download"));
  return answer;
}
