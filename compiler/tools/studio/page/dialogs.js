// Questions, and passing remarks.
import { $, button, el } from "./dom.js";

const MOST_TOASTS = 3;

/**
 * Shows a dialog whose `choices` are buttons, by label. The last has the focus, unless the body
 * claims it. `answer` resolves to the chosen value, or to undefined for Escape.
 */
export function openDialog(title, body, choices = { Close: undefined }, className = "") {
  const { promise: answer, resolve } = Promise.withResolvers();
  const close = (value) => {
    dialog.close();
    dialog.remove();
    resolve(value);
  };
  const buttons = Object.entries(choices).map(([label, value]) => button(label, () => close(value)));
  const dialog = el(
    "dialog",
    { className, "aria-label": title, onclose: () => close() },
    el("h2", {}, title),
    el("div", { className: "body" }, body),
    el("div", { className: "row choices" }, buttons),
  );
  document.body.append(dialog);
  dialog.showModal();
  (dialog.querySelector("[autofocus]") ?? buttons.at(-1)).focus();
  return { answer, close, dialog };
}

/** One with an action, such as Undo, stays longer. Returns what takes it away. */
export function toast(message, action = null, isImportant = Boolean(action)) {
  const remove = () => element.remove();
  const act = () => {
    remove();
    action.run();
  };
  const element = el("div", { className: "toast" }, el("span", {}, message), action && button(action.label, act, "link"));
  $("toasts").append(element);
  if ($("toasts").children.length > MOST_TOASTS) $("toasts").firstChild.remove();
  setTimeout(remove, isImportant ? 12_000 : 4_000);
  return remove;
}
