// What the compiler says of the text in the editor: the card's picture, its mistakes, its tests.
import { addingFlavor } from "./cardtext.js";
import { toast } from "./dialogs.js";
import { $, fill, oneAtATime } from "./dom.js";
import { showBesideFile } from "./files.js";
import { placeOf, problemItem } from "./problems.js";
import { ask, Refusal } from "./server.js";

/** Every sentence is wrong until it is finished, so new mistakes wait for a pause in the typing. */
const PAUSE_MS = 700;
const CARD_INCHES = 2.5;

export class Feedback {
  #editor;
  #panels;
  #hooks;
  #sheet = null;
  #typedAt = 0;
  #waiting = null;
  #shown = [];

  /** `hooks` are the desk's, `hooks.changeDeck(name, by)` and `hooks.openFile(file)`. */
  constructor(editor, panels, hooks) {
    this.#editor = editor;
    this.#panels = panels;
    this.#hooks = hooks;
  }

  follow(sheet) {
    this.#sheet = sheet;
    this.#typedAt = 0;
    this.#showMistakes([]);
    this.#panels.showTests(null);
    // Or else a picture would be dropped on one card, and go to another.
    $("picture").hidden = true;
    fill($("beside"));
    this.redraw();
    if (sheet && !sheet.isFile && this.#panels.current === "tests") this.runTests();
  }

  typed() {
    this.#typedAt = performance.now();
    clearTimeout(this.#waiting);
    this.#panels.markTestsStale();
    this.redraw();
  }

  redraw = oneAtATime(async () => {
    const sheet = this.#sheet;
    if (!sheet) return;
    const { text } = sheet;
    const dpi = Math.round(($("easel").clientWidth * Math.max(devicePixelRatio, 1.5)) / CARD_INCHES);
    const preview = await ask(sheet.isFile ? "preview-file" : "preview", { ...sheet.asDraft, dpi }).catch(asProblems);
    if (sheet !== this.#sheet) return;
    if (sheet.isFile) showBesideFile(preview, this.#hooks.changeDeck);
    if (preview.picture) Object.assign($("picture"), { src: preview.picture, alt: `The card ${preview.name}` });
    $("picture").hidden = !preview.picture;
    $("no-picture").hidden = Boolean(preview.picture);
    if (text !== sheet.text) return;
    if (preview.picture && sheet.isUnsaved) this.#hooks.onPicture(sheet.key, preview.picture);
    const show = () => {
      this.#showMistakes(preview.problems);
      this.#panels.showMeaning(preview);
    };
    clearTimeout(this.#waiting);
    const wait = this.#typedAt + PAUSE_MS - performance.now();
    if (!preview.problems.length || wait <= 0) return show();
    // Those that have been mended go at once.
    this.#showMistakes(preview.problems.filter((now) => this.#shown.some((old) => old.message === now.message)));
    this.#waiting = setTimeout(show, wait);
  });

  runTests = oneAtATime(async () => {
    const sheet = this.#sheet;
    if (!sheet || sheet.isFile) return;
    const { text } = sheet;
    this.#panels.showTests(null, "Running…");
    const { tests, problems } = await ask("test", sheet.asDraft).catch(asProblems);
    if (sheet !== this.#sheet) return;
    this.#panels.showTests(tests, problems && `They could not be run: ${problems[0].message}`);
    if (text !== sheet.text) this.#panels.markTestsStale();
  });

  item(problem) {
    const define = problem.offer?.kind === "definition" && (() => this.#define(problem.offer.text));
    if (!problem.typed) return problemItem(problem, { place: placeOf(problem), go: this.#hooks.visitor(problem), fix: define });
    const mend = problem.offer ? () => this.#moveToFlavor(problem) : problem.suggestion !== null && (() => this.#editor.takeSuggestion(problem));
    return problemItem(problem, {
      place: `line ${problem.line}`,
      go: () => this.#editor.goTo(problem),
      fix: define || mend,
    });
  }

  async #define(text) {
    const { file } = await ask("add-definition", { text });
    toast(`The definition is in ${file}.`, { label: "Show", run: () => this.#hooks.openFile(file) });
  }

  #moveToFlavor(problem) {
    const before = this.#editor.text;
    this.#editor.takeSuggestion({ ...problem, suggestion: problem.offer.line });
    if (this.#editor.text !== before) this.#editor.change(addingFlavor(this.#editor.text, problem.offer.text, this.#editor.line.from));
  }

  #showMistakes(problems) {
    clearTimeout(this.#waiting);
    this.#editor.underline(problems.filter((problem) => problem.typed));
    // Left alone if they are the same, so that a screen reader does not say them again.
    if (JSON.stringify(problems) !== JSON.stringify(this.#shown)) {
      // The button that has the keyboard is about to go.
      if ($("mistakes").contains(document.activeElement)) this.#editor.focus();
      fill($("mistakes"), problems.map((each) => this.item(each)));
    }
    this.#shown = problems;
  }
}

function asProblems(error) {
  if (error instanceof Refusal) return { problems: error.problems };
  throw error;
}
