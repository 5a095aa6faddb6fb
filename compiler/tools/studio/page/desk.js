// The open card or file, in the editor.
import { blankTest, nameIn, settingArt, withoutTests } from "./cardtext.js";
import { toast } from "./dialogs.js";
import { $, button, el, fill, onPress } from "./dom.js";
import { Editor } from "./editor.js";
import { Feedback } from "./feedback.js";
import { Panels } from "./panels.js";
import { Phrasebook } from "./phrasebook.js";
import { showFailure } from "./problems.js";
import { ask, Refusal, uploadArt } from "./server.js";
import { inTurn } from "./sheet.js";

export class Desk {
  #sheets;
  #saver;
  #hooks;
  #editor;
  #panels;
  #phrasebook;
  #feedback;
  #listing = null;
  #opening = null;
  sheet = null;

  /**
   * `hooks.onMove()` follows opening and closing, `hooks.onDrafts()` a change to what is unsaved,
   * and `hooks.onPicture(key, picture)` a new picture of unsaved text.
   * `hooks.visitor(problem)` gives what opens a problem's place, or null.
   */
  constructor(sheets, saver, hooks) {
    this.#sheets = sheets;
    this.#saver = saver;
    this.#hooks = hooks;
    this.#editor = new Editor($("editor"), {
      onChange: () => this.#typed(),
      onCursor: () => this.#phrasebook.follow(this.sheet),
      complete: (before, after) =>
        ask("complete", { file: this.sheet.target.file, before, after }).then(({ offers }) => offers, () => []),
    });
    this.#phrasebook = new Phrasebook(this.#editor);
    this.#panels = new Panels({ runTests: () => this.#feedback.runTests(), item: (problem) => this.#feedback.item(problem) });
    this.#feedback = new Feedback(this.#editor, this.#panels, {
      ...hooks,
      changeDeck: (name, by) => this.changeDeck(name, by),
      openFile: (file) => this.open({ kind: "file", file }),
    });
    $("save").onclick = () => this.save();
    onPress($("discard"), () => {
      saver.discard(this.sheet);
      if (this.sheet) this.#editor.focus();
    });
    onPress($("close"), () => this.close());
    onPress($("run-tests"), () => this.runTests());
    onPress($("add-test"), () => this.#addTest());
  }

  /** `at` is a problem to put the cursor on. `isNaming` selects the card's name. */
  async open(target, { at = null, isNaming = false } = {}) {
    const sheet = (this.#opening = this.#sheets.of(target));
    try {
      await sheet.sync();
    } catch (error) {
      // Unsaved text is shown whatever has become of its file.
      if (!sheet.isUnsaved) return showFailure("This could not be opened", error);
    }
    if (sheet !== this.#opening) return;
    if (!sheet.isUnsaved && (sheet.base === null || sheet.theirs === null)) {
      toast(`${target.name ?? target.file} is no longer in the set.`);
      return this.close();
    }
    this.sheet = sheet;
    const isToml = /\.toml$/.test(target.file);
    $("desk").hidden = false;
    $("desk").classList.toggle("whole-file", sheet.isFile);
    $("desk").classList.toggle("alone", sheet.isFile && !sheet.isDeck && !isToml);
    $("desk").classList.toggle("read-only", sheet.isReadOnly);
    this.#editor.load(sheet.text, { readOnly: sheet.isReadOnly, indents: !sheet.isDeck && !isToml, isToml, placeholders: sheet.placeholders });
    this.#feedback.follow(sheet);
    this.#draw();
    this.#hooks.onMove();
    const name = isNaming && nameIn(sheet.text);
    if (at) this.#editor.goTo(at);
    else if (name) this.#editor.select(name.from, name.to);
    else this.#editor.select(sheet.isDeck ? sheet.text.length : sheet.isFile ? 0 : withoutTests(sheet.text).length);
    this.#phrasebook.follow(sheet, true);
  }

  /** `opening` is a sheet that is still to be shown once it has been read. */
  close(opening = null) {
    const key = this.sheet?.key;
    [this.sheet, this.#opening] = [null, opening];
    $("desk").hidden = true;
    this.#feedback.follow(null);
    this.#hooks.onMove(key);
  }

  /** The set has been read again. */
  async update(listing) {
    this.#listing = listing;
    const { sheet } = this;
    // A file that cannot be read is among the set's problems.
    await sheet?.sync().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    if (!sheet || sheet !== this.sheet) return;
    this.show(sheet);
    this.#feedback.redraw();
  }

  /** Shows a change to a sheet that was not typed here. */
  show(sheet) {
    if (sheet !== this.sheet) return this.#hooks.onDrafts();
    if (sheet.base === null && !sheet.isUnsaved) return this.close(this.#opening);
    this.#editor.replace(sheet.text);
    this.#draw();
  }

  /** Resolves to whether nothing is left unsaved. */
  async save() {
    return Boolean(this.sheet) && this.#saver.save(this.sheet);
  }

  runTests() {
    if (!this.sheet || this.sheet.isFile) return;
    this.#panels.select("tests");
    this.#feedback.runTests();
  }

  /** The picture goes to this `sheet`, whichever is open by the time that it has arrived. */
  async addArt(file, sheet = this.sheet) {
    if (!sheet || sheet.isFile) return toast("Open a card first, then drop its picture on it.");
    try {
      const art = await uploadArt(file);
      if (sheet.isReadOnly) return toast(`The picture is in the set. Put ${art} in this card’s art column.`, { label: "Copy", run: () => navigator.clipboard.writeText(art) });
      if (!sheet.text) return toast(`The card is gone, but the picture is in the set as ${art}.`);
      const { from, to, insert } = settingArt(sheet.text, art, this.#listing.artWords);
      sheet.edit(sheet.text.slice(0, from) + insert + sheet.text.slice(to));
      this.show(sheet);
      if (sheet !== this.sheet) toast(`The picture is on “${nameIn(sheet.text)?.name}”, which is not saved yet.`, { label: "Show", run: () => this.open(sheet.target) });
    } catch (error) {
      showFailure("This picture was not added", error);
    }
  }

  /** Adds copies of a card to the open deck, or takes some out. */
  changeDeck(name, by) {
    const { sheet } = this;
    return inTurn(async () => {
      let text, changed;
      // Again, if something was typed meanwhile.
      while (text !== sheet.text) changed = await ask("change-deck", { file: sheet.target.file, text: (text = sheet.text), name, by });
      sheet.edit(changed.text);
      this.show(sheet);
    });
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

  #draw() {
    const { sheet } = this;
    const { file } = sheet.target;
    $("desk-title").textContent = `${sheet.isFile ? "All of" : sheet.isNew ? "For" : "In"} ${file}`;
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
      return [gone, !isReadOnly && button("Put it back", () => this.#saver.insist(this.sheet))];
    }
    if (theirs !== undefined && isUnsaved) {
      return [`Another program has changed this in ${file}.`, button("Compare", () => this.#saver.settle(this.sheet))];
    }
    return isReadOnly ? [`This card is in ${file}, ${row}. Edit it there and save, and it changes here.`] : [];
  }
}
