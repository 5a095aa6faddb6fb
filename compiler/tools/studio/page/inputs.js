// Keys that work anywhere on the page, and pictures that are dropped, pasted or chosen.
import { $ } from "./dom.js";

export function bindKeys({ desk, cards, gallery }) {
  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.isComposing || document.querySelector("dialog")) return;
    const key = (event.ctrlKey || event.metaKey ? "mod+" : "") + (event.altKey ? "alt+" : "") + event.key.toLowerCase();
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
      "mod+z": !desk.sheet && (() => cards.undoDelete()),
    };
    // In a search box, Escape first empties it.
    const action = key === "escape" ? !(event.target.type === "search" && event.target.value) && escape
      : anywhere[key] ?? (!isTyping && outsideText[key]);
    if (!action) return;
    event.preventDefault();
    action();
  });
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
  document.addEventListener("paste", (event) => {
    // A word processor copies text as a picture too.
    const { files: [file], types } = event.clipboardData;
    if (file && !types.includes("text/plain")) desk.addArt(file);
  });
  $("choose-art").onclick = () => $("art-file").click();
  $("art-file").onchange = ({ target }) => {
    if (target.files.length) desk.addArt(target.files[0]);
    target.value = "";
  };
}
