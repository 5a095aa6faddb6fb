// The open card or file: editing it, saving it, and what to do when its file changes.
import { addingLine, blankTest, nameIn, settingArt, withoutTests } from "./cardtext.js";
import { askAboutClash } from "./clash.js";
import { toast } from "./dialogs.js";
import { $, button, el, fill } from "./dom.js";
import { Editor } from "./editor.js";
import { Feedback } from "./feedback.js";
import { Panels } from "./panels.js";
import { showFailure } from "./problems.js";
import { ask, Refusal, uploadArt } from "./server.js";
import { Sheet } from "./sheet.js";

export class Desk {
  #drafts;
  #hooks;
  #editor;
  #panels;
  #feedback;
  #listing = null;
  #opening = null;
  sheet = null;

  /**
   * `hooks.onMove()` follows opening and closing, `hooks.onDrafts()` a change to what is unsaved,
   * `hooks.onPicture(key, picture)` a new picture of unsaved text, and `hooks.onSave()` a save.
   * `hooks.visitor(problem)` gives what opens a problem's place, or null.
   */
  constructor(drafts, hooks) {
    this.#drafts = drafts;
    this.#hooks = hooks;
    this.#editor = new Editor($("editor"), {
      onChange: () => this.#typed(),
      complete: (before, after) =>
        ask("complete", { file: this.sheet.target.file, before, after }).then(({ offers }) => offers, () => []),
    });
    this.#panels = new Panels({
      addPhrase: (phrase) => this.#addPhrase(phrase),
      runTests: () => this.#feedback.runTests(),
      item: (problem) => this.#feedback.item(problem),
    });
    this.#feedback = new Feedback(this.#editor, this.#panels, hooks);
    $("save").onclick = () => this.save();
    $("discard").onclick = () => this.#discard();
    $("close").onclick = () => this.close();
    $("run-tests").onclick = () => this.runTests();
    $("add-test").onclick = () => this.#addTest();
  }

  /** `at` is a problem to put the cursor on. `unsaved` is text to start from, in place of the file's. */
  async open(target, { at = null, unsaved = null } = {}) {
    const sheet = (this.#opening = new Sheet(target, this.#drafts));
    try {
      await sheet.sync();
    } catch (error) {
      // Unsaved text is shown whatever has become of its file.
      if (!sheet.isUnsaved) return showFailure("This could not be opened", error);
    }
    if (sheet !== this.#opening) return;
    if (sheet.base === null && !sheet.isNew) {
      toast(`${target.name ?? target.file} is no longer in the set.`);
      return this.close();
    }
    if (unsaved !== null) sheet.edit(unsaved);
    this.sheet = sheet;
    $("desk").hidden = false;
    $("desk").classList.toggle("whole-file", sheet.isFile);
    $("desk").classList.toggle("read-only", sheet.isReadOnly);
    this.#editor.load(sheet.text, { readOnly: sheet.isReadOnly, indents: !/\.deck$/i.test(target.file) });
    this.#feedback.follow(sheet);
    this.#feedback.showSaved(this.#listing.problems);
    this.#draw();
    this.#hooks.onMove();
    const name = sheet.isNew && unsaved !== null && nameIn(unsaved);
    if (at) this.#editor.goTo(at);
    else if (name) this.#editor.select(name.from, name.to);
    else this.#editor.select(sheet.isFile ? 0 : withoutTests(sheet.text).length);
  }

  close() {
    const key = this.sheet?.key;
    this.sheet = this.#opening = null;
    $("desk").hidden = true;
    this.#feedback.follow(null);
    this.#hooks.onMove(key);
  }

  /** The set has been read again. */
  async update(listing) {
    this.#listing = listing;
    this.#panels.showPhrases(listing.phrases);
    const { sheet } = this;
    // A file that cannot be read is among the set's problems.
    await sheet?.sync().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    if (!sheet || sheet !== this.sheet) return;
    this.#showSheet();
    this.#feedback.redraw();
    this.#feedback.showSaved(listing.problems);
  }

  /** Resolves to whether nothing is left unsaved. */
  async save() {
    const { sheet } = this;
    if (!sheet || sheet.isSaving) return false;
    if (!sheet.isUnsaved && sheet.theirs === undefined) return true;
    const { text } = sheet;
    let saved;
    try {
      saved = await sheet.save();
    } catch (error) {
      showFailure("This was not saved", error);
      return false;
    }
    if (sheet === this.sheet) this.#showSheet();
    if (saved === undefined) return this.settleClash(sheet);
    const written = (lines) => lines.split("\n").filter((line) => line.trim()).length;
    if (written(saved) < written(text)) {
      const run = () => this.open({ kind: "file", file: sheet.target.file });
      toast(`Saved. The lines that are not part of this card are beside it in ${sheet.target.file}.`, { label: "Show", run });
    }
    this.#hooks.onMove();
    this.#hooks.onSave();
    return true;
  }

  async settleClash(sheet) {
    const { theirs } = sheet;
    const choice = await askAboutClash(sheet);
    if (!choice || sheet !== this.sheet) return false;
    // The file may have changed yet again while the question stood.
    if (sheet.theirs !== theirs) return sheet.theirs === undefined ? this.save() : this.settleClash(sheet);
    if (choice === "mine") return this.#insist();
    this.#discard();
    return true;
  }

  runTests() {
    if (!this.sheet || this.sheet.isFile) return;
    this.#panels.select("tests");
    this.#feedback.runTests();
  }

  async addArt(file) {
    const { sheet } = this;
    if (!sheet || sheet.isFile) return toast("Open a card first, then drop its picture on it.");
    try {
      const art = await uploadArt(file);
      if (sheet.isReadOnly) toast(`The picture is in the set. Put ${art} in this card’s art column.`, { label: "Copy", run: () => navigator.clipboard.writeText(art) });
      else if (sheet === this.sheet) this.#editor.change(settingArt(sheet.text, art, this.#listing.artWords));
    } catch (error) {
      showFailure("This picture was not added", error);
    }
  }

  #insist() {
    this.sheet.overrule();
    this.#draw();
    return this.sheet.isFile && !this.sheet.text ? true : this.save();
  }

  #discard() {
    const { sheet } = this;
    const { target, base, text } = sheet;
    if (sheet.isNew || sheet.theirs === null) {
      sheet.forget();
      this.close();
    } else {
      if (sheet.theirs === undefined) sheet.edit(sheet.base);
      else sheet.takeTheirs();
      this.#showSheet();
      this.#editor.focus();
    }
    const run = () => {
      this.#drafts.set(sheet.key, { target, base, text });
      this.open(target);
    };
    toast("Your changes were discarded.", { label: "Undo", run });
  }

  #addPhrase(phrase) {
    if (this.sheet.isReadOnly) navigator.clipboard.writeText(phrase).then(() => toast("Copied, to paste into your sheet."));
    else this.#editor.change(addingLine(this.sheet.text, phrase));
  }

  #addTest() {
    const { text } = this.sheet;
    this.#editor.change({ from: text.trimEnd().length, to: text.length, insert: `\n\n${blankTest(text, this.#listing.types)}` });
    this.runTests();
  }

  #typed() {
    this.sheet.edit(this.#editor.text);
    this.#feedback.typed();
    this.#draw();
  }

  #showSheet() {
    this.#editor.replace(this.sheet.text);
    this.#draw();
  }

  #draw() {
    const { sheet } = this;
    const { file } = sheet.target;
    $("desk-title").textContent = sheet.isFile ? `All of ${file}, checked when you save` : `${sheet.isNew ? "For" : "In"} ${file}`;
    $("save-state").textContent = sheet.isUnsaved ? "Not saved" : sheet.theirs === null ? "" : "Saved";
    $("save-state").classList.toggle("unsaved", sheet.isUnsaved);
    $("save").disabled = !sheet.isUnsaved;
    $("discard").hidden = !sheet.isUnsaved;
    $("duplicate").disabled = !this.#listing.fileForNewCards;
    const [text, action] = this.#notice();
    $("notice").hidden = !text;
    $("notice").classList.toggle("urgent", sheet.theirs !== undefined);
    if ($("notice").firstChild?.textContent !== text) fill($("notice"), el("span", {}, text), action);
    this.#hooks.onDrafts();
  }

  #notice() {
    const { target: { file }, theirs, row, isFile, isReadOnly, isUnsaved } = this.sheet;
    if (theirs === null) {
      const gone = isFile ? `${file} has been removed or renamed.` : `Another program has removed or renamed this card in ${file}.`;
      return [gone, !isReadOnly && button("Put it back", () => this.#insist())];
    }
    if (theirs !== undefined && isUnsaved) {
      return [`Another program has changed this in ${file}.`, button("Compare", () => this.settleClash(this.sheet))];
    }
    return isReadOnly ? [`This card is in ${file}, ${row}. Edit it there and save, and it changes here.`] : [];
  }
}
