// Keys and clicks that work alike anywhere on the page, and pictures that are dropped, pasted or chosen.
import { $ } from "./dom.js";

export function bindKeys({ desk, cards, gallery, bin, table }) {
  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.isComposing || document.querySelector("dialog")) return;
    const key = (event.ctrlKey || event.metaKey ? "mod+" : "") + (event.altKey ? "alt+" : "") + event.key.toLowerCase();
    if (table.isShown) {
      if (key === "mod+z") table.undo();
      return;
    }
    const isTyping = event.target.closest("input, select, .cm-editor");
    const escape = () => {
      const isBeside = event.target.closest("#desk") && $("library").checkVisibility();
      if (isBeside) gallery.focus();
      else if (desk.sheet) desk.close();
    };
    const anywhere = { "mod+s": () => desk.save(), "mod+enter": () => desk.runTests() };
    const outsideText = {
      "/": () => {
        if (!$("library").checkVisibility()) desk.close();
        $("search").select();
        $("search").focus();
      },
      n: () => cards.create(),
      "?": () => $("show-help").click(),
      "mod+z": !desk.sheet && (() => bin.bringBack()),
    };
    // In a search box, Escape first empties it.
    const action = key === "escape" ? !(event.target.type === "search" && event.target.value) && escape
      : anywhere[key] ?? (!isTyping && outsideText[key]);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/** The second click of a double-click does nothing, even if it lands on what the first one opened. */
export function ignoreDoubleClicks() {
  const ignore = (event) => {
    // At the table, one may well play a whole hand from the same spot.
    const isMeant = event.detail < 2 || (event.detail > 2 && event.target.closest("#board, #moves"));
    if (isMeant || !event.target.closest("button:not([data-repeats])")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const name of ["mousedown", "click"]) document.addEventListener(name, ignore, true);
}

export function bindArt(desk) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const highlight = (isOn) => document.body.classList.toggle("dropping", isOn);
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    // Anywhere on the page, or else a near miss would make the browser leave for the picture.
    event.preventDefault();
    highlight(true);
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || highlight(false));
  document.addEventListener("drop", (event) => {
    highlight(false);
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    desk.addArt(event.dataTransfer.files[0]);
  });
  // Ahead of the editor, which would put the picture's empty text in place of the selection.
  document.addEventListener("paste", (event) => {
    const [file] = event.clipboardData.files;
    // A word processor copies text as a picture too, and a file manager a picture as its name.
    const text = event.clipboardData.getData("text/plain").trim();
    if (!file || (text && !text.endsWith(file.name))) return;
    event.preventDefault();
    event.stopPropagation();
    desk.addArt(file);
  }, true);
  let chosenFor;
  $("choose-art").onclick = () => {
    chosenFor = desk.sheet;
    $("art-file").click();
  };
  $("art-file").oncancel = () => (chosenFor = undefined);
  $("art-file").onchange = ({ target }) => {
    if (target.files.length) desk.addArt(target.files[0], chosenFor);
    [target.value, chosenFor] = ["", undefined];
  };
}
