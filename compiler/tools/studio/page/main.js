// Starts the studio, and keeps its parts in step with the set.
import { Bin } from "./bin.js";
import { Cards } from "./cards.js";
import { nameOf } from "./cardtext.js";
import { Desk } from "./desk.js";
import { openDialog, toast } from "./dialogs.js";
import { $, counted, el, fill, listed, oneAtATime, onPress } from "./dom.js";
import { chooseFile } from "./files.js";
import { Gallery } from "./gallery.js";
import { bindArt, bindKeys, ignoreDoubleClicks } from "./inputs.js";
import { showFailure, showProblems } from "./problems.js";
import { downloadProof, showBalance } from "./reports.js";
import { Saver } from "./saving.js";
import { ask, Offline, watchChanges } from "./server.js";
import { keyOf, Sheets } from "./sheet.js";
import { Store } from "./storage.js";
import { Table } from "./table.js";

addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Offline) {
    $("offline").hidden = false;
    event.preventDefault();
  } else if (!document.querySelector("dialog")) showFailure("Something went wrong", event.reason);
});

const TABLE = "#table";

let listing = await ask("set");
let unsavedKeys = "";
const drafts = new Store(listing.id, "drafts");
const bin = new Bin(new Store(listing.id, "deleted"), (entry) => saver.restore(entry));
const sheets = new Sheets(drafts, bin);
const saver = new Saver(sheets, {
  onChange: (sheet) => desk.show(sheet),
  onSave,
  open: (target) => desk.open(target),
  copy: (sheet, name) => cards.copy(sheet, name),
});
const gallery = new Gallery({
  open: (target) => (desk.sheet?.isDeck && target.name ? desk.changeDeck(target.name, 1) : desk.open(target)),
  create: () => cards.create(),
});
const desk = new Desk(sheets, saver, { onMove, onDrafts, onPicture: (key, picture) => gallery.sketch(key, picture), visitor });
const refresh = oneAtATime(async () => show(await ask("set")));
const cards = new Cards(desk, sheets, refresh);
const table = new Table({ edit: (target, how) => desk.open(target, how), visitor });

/** Text that overflows is found by laying the cards out, which in a large set takes a while. */
const measure = oneAtATime(async () => {
  if (!listing.unmeasured) return;
  while ((await ask("measure")).unmeasured);
  await refresh();
});

async function show(latest) {
  listing = cards.listing = latest;
  const { error = 0, warning = 0 } = listing.counts;
  document.title = `${listing.title} · cardc studio`;
  $("set-title").textContent = listing.title;
  $("game-title").textContent = listing.game === listing.title ? "" : listing.game;
  const counts = [error && counted(error, "error"), warning && counted(warning, "warning")].filter(Boolean);
  $("show-problems").textContent = counts.join(", ") || "No problems";
  $("show-problems").dataset.worst = error ? "error" : warning ? "warning" : "none";
  $("set-notes").hidden = !listing.notes.length;
  fill($("set-notes").lastChild, listing.notes.map((note) => el("li", {}, note)));
  table.update(listing);
  gallery.show(listing, drafts.entries());
  await desk.update(listing);
  measure();
}

/** What opens the place of a problem, if the studio can. */
function visitor(problem) {
  const { address, file } = problem;
  if (address) return () => desk.open({ kind: "card", ...address });
  return listing.files.includes(file) ? () => desk.open({ kind: "file", file }, { at: problem }) : null;
}

/** `closedKey` is that of the card that has just been closed. */
function onMove(closedKey) {
  const { sheet } = desk;
  showTable(false);
  document.body.classList.toggle("editing", Boolean(sheet));
  document.body.classList.toggle("building", Boolean(sheet?.isDeck));
  // The address says what is open, for a reload and for the browser's Back button.
  const url = `${location.pathname}${location.search}${sheet ? `#${encodeURIComponent(JSON.stringify(sheet.target))}` : ""}`;
  history[sheet && !location.hash ? "pushState" : "replaceState"](null, "", url);
  onDrafts();
  gallery.mark(sheet?.key ?? null);
  if (!sheet) gallery.focus(closedKey);
}

function showTable(isShown) {
  table.isShown = isShown;
  document.body.classList.toggle("playing", isShown);
  $("show-table").textContent = isShown ? "Back to the cards" : "Play";
}

async function play() {
  showTable(await table.show());
  if (table.isShown) history[location.hash ? "replaceState" : "pushState"](null, "", TABLE);
}

function onDrafts() {
  const entries = drafts.entries();
  const keys = JSON.stringify(entries.map(([key]) => key));
  // A new card's tile shows the name that is being typed.
  if (keys !== unsavedKeys || desk.sheet?.isNew) gallery.show(listing, entries);
  unsavedKeys = keys;
  document.body.classList.toggle("drafting", entries.length > 0);
  $("show-files").classList.toggle("unsaved", entries.some(([, { target }]) => target.kind === "file"));
}

/** A change to a card can break a deck or a test that is out of sight. */
async function onSave({ target }) {
  if (desk.sheet && !table.isShown) onMove();
  const isInView = ({ file, address }) => file === target.file && (target.kind === "file" || address?.name === target.name);
  const known = new Set(listing.problems.map(({ file, message }) => file + message));
  await refresh();
  const caused = listing.problems.filter((each) => each.severity === "error" && !known.has(each.file + each.message) && !isInView(each));
  if (caused.length) toast(`Saved, but now there is a problem in ${caused[0].file}: ${caused[0].message}.`, { label: "Show", run: visitor(caused[0]) ?? listProblems });
}

function listProblems() {
  const total = Object.values(listing.counts).reduce((sum, count) => sum + count, 0);
  if (!total) return toast("Everything that is saved compiles.");
  const more = total - listing.problems.length;
  showProblems("Problems in the saved set", listing.problems, visitor, more ? `cardc check --json lists ${more} more.` : "");
}

async function openFile() {
  const file = await chooseFile(listing, sheets.unsaved.filter(({ isFile }) => isFile).map(({ target }) => target.file));
  if (file) await desk.open({ kind: "file", file });
}

/** Reports and games are made from the files, which is easy to forget with unsaved text in view. */
async function fromSaved(report) {
  const unsaved = sheets.unsaved.map(nameOf);
  if (unsaved.length) {
    const canSave = desk.sheet?.isUnsaved;
    const said = `This is made from the saved files, and you have unsaved changes to ${listed(unsaved)}.`;
    const choices = { Cancel: undefined, "Go on without them": "go", ...(canSave && { "Save this one first": "save" }) };
    const choice = await openDialog("Not everything is saved", el("p", {}, said), choices).answer;
    if (!choice) return;
    if (choice === "save") return (await desk.save()) && fromSaved(report);
  }
  await report(visitor, listing);
}

function followAddress() {
  if (location.hash === TABLE) return play();
  showTable(false);
  let target = null;
  try {
    target = JSON.parse(decodeURIComponent(location.hash.slice(1)));
  } catch {
    // Nothing is open.
  }
  const isSound = typeof target?.file === "string" && (target.kind !== "new" || drafts.get(keyOf(target)));
  if (isSound) desk.open(target);
  else if (desk.sheet) desk.close();
}

onPress($("show-problems"), listProblems);
onPress($("show-files"), openFile);
onPress($("show-table"), () => (table.isShown ? onMove() : fromSaved(play)));
onPress($("make-proof"), () => fromSaved(downloadProof));
onPress($("make-balance"), () => fromSaved(showBalance));
onPress($("show-help"), () => openDialog("Help", $("help").content.cloneNode(true)));
addEventListener("popstate", followAddress);
addEventListener("storage", () => (desk.sheet ? desk.show(sheets.of(desk.sheet.target)) : onDrafts()));
addEventListener("beforeunload", (event) => drafts.isAtRisk && event.preventDefault());
bindKeys({ desk, cards, gallery, bin, table });
bindArt(desk);
ignoreDoubleClicks();
await show(listing);
onDrafts();
followAddress();
watchChanges(
  (version) => version > listing.version && refresh(),
  (isConnected) => ($("offline").hidden = isConnected),
);
