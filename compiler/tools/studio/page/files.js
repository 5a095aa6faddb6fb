// The set's whole files: choosing one, starting a deck, and what is shown beside one.
import { openDialog } from "./dialogs.js";
import { $, button, capitalized, counted, el, field, fill, onEnter, remark, rove, select } from "./dom.js";
import { showFailure } from "./problems.js";
import { ask } from "./server.js";

const [NEW_DECK, NEW_RULEBOOK] = [Symbol("a new deck"), Symbol("a new rulebook")];

const isRulebook = (file) => /(^|\/)rules\.cards$/.test(file);

const made = (request) => request.then(({ file }) => file, (error) => showFailure("This was not made", error));

/** Resolves to the name of a file, or to undefined. `drafted` are those with unsaved text. */
export async function chooseFile({ files, decks, formats }, drafted) {
  const about = (file) => {
    const deck = decks.find((each) => each.file === file);
    return deck && `${deck.format}, ${counted(deck.size, "card")}${deck.legal ? "" : ", not legal"}`;
  };
  const choice = (file) => el("div", { className: "row" },
    button(file, () => close(file), drafted.includes(file) ? "choice unsaved" : "choice"), about(file) && remark(about(file)));
  const kindOf = (file) => (/\.deck$/i.test(file) ? "Decks" : /\.cards$/i.test(file) && !isRulebook(file) ? "Cards, keywords and tests" : "The game’s words, rules and look");
  const groups = [...Map.groupBy(new Set([...files, ...drafted]), kindOf)].sort(([a], [b]) => (b === "Decks") - (a === "Decks"));
  const list = el("div", { className: "list" }, groups.flatMap(([kind, own]) => [el("h3", {}, kind), ...own.map(choice)]));
  rove(list, "button");
  list.querySelector("button")?.setAttribute("autofocus", "");
  const body = groups.length ? list : remark("This set has no file that the studio can change.");
  const { answer, close } = openDialog("Decks and files", body, { ...(!files.some(isRulebook) && { "New rulebook": NEW_RULEBOOK }), "New deck": NEW_DECK, Close: undefined });
  const file = await answer;
  if (file === NEW_RULEBOOK) return made(ask("add-rulebook"));
  return file === NEW_DECK ? startDeck(Object.keys(formats)) : file;
}

async function startDeck(formats) {
  const name = el("input", { autofocus: true });
  onEnter(name, () => close(true));
  const format = select(formats);
  const body = [field("Name", name), formats.length > 1 && field("Format", format)];
  const { answer, close } = openDialog("New deck", body, { Cancel: undefined, "Make it": true });
  if (!(await answer)) return undefined;
  return made(ask("add-deck", { name: name.value, format: format.value }));
}

/** `changeDeck(name, by)` adds or takes out copies of a card. */
export function showBesideFile({ deck, samples }, changeDeck) {
  if (deck) showDeck(deck, changeDeck);
  // While a line is half typed there are none, and the last ones stay.
  else if (samples?.length) fill($("beside"), el("div", { className: "samples" }, samples.map(({ name, picture }) => el("img", { src: picture, alt: `The card ${name}` }))));
  $("beside").classList.toggle("stale", !deck && !samples?.length);
}

function showDeck({ format, legal, size, fewest, most, cards }, changeDeck) {
  const allowed = most === null ? `at least ${fewest}` : most === fewest ? `exactly ${most}` : `${fewest} to ${most}`;
  const step = (name, by) => el(
    "button",
    { className: "step", "data-repeats": "", "aria-label": `${by > 0 ? "One more" : "One less"} ${name}`, onclick: () => changeDeck(name, by) },
    by > 0 ? "+" : "−",
  );
  const kinds = [...Map.groupBy(cards, ({ type }) => type)].flatMap(([type, own]) => [
    el("h3", {}, `${capitalized(type)}: ${own.reduce((sum, { copies }) => sum + copies, 0)}`),
    ...own.map(({ name, copies }) => el("div", { className: "entry" }, step(name, -1), el("b", {}, `${copies}`), step(name, 1), el("span", {}, name))),
  ]);
  const focused = $("beside").contains(document.activeElement) && document.activeElement.ariaLabel;
  fill(
    $("beside"),
    el("p", { id: "legality", className: legal ? "legal" : "illegal", role: "status" }, `${counted(size, "card")}: ${legal ? "legal" : "not legal"} in ${format}`),
    remark(`It needs ${allowed}. Click a card in the gallery to add it, or type its name.`),
    kinds,
  );
  [...$("beside").querySelectorAll("button")].find((each) => each.ariaLabel === focused)?.focus();
}
