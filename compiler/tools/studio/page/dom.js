// Building the page. Text only ever becomes text nodes, so nothing on a card can become HTML.

export const $ = (id) => document.getElementById(id);

/** Properties such as `onclick` are set as they are, and names with a hyphen as attributes. */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(Boolean));
  return element;
}

/** A press does nothing while the work of the last one goes on. */
export function onPress(element, work) {
  let isBusy = false;
  element.onclick = async () => {
    if (isBusy) return;
    isBusy = true;
    try {
      await work();
    } finally {
      isBusy = false;
    }
  };
  return element;
}

export const button = (label, work, className = "") => onPress(el("button", { className }, label), work);

export const remark = (text) => el("p", { className: "soft" }, text);

export const field = (label, control) => el("label", { className: "field" }, el("span", {}, label), control);

/** Each option is a value, or a pair of a value and its label. */
export const offer = (control, options) => fill(control, options.map((each) => el("option", { value: [each].flat()[0] }, `${[each].flat().at(-1)}`)));

export const select = (options, properties = {}) => Object.assign(offer(el("select"), options), properties);

export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);

export function onEnter(input, work) {
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    work();
  });
}

/** "a, b and c", without repeats. */
export function listed(items, most = 6) {
  const all = [...new Set(items)];
  return new Intl.ListFormat("en-GB").format(all.length > most ? [...all.slice(0, most - 1), `${all.length - most + 1} more`] : all);
}

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Makes one stop of Tab out of many buttons, among which the arrow keys move. */
export function rove(container, selector, columns = () => 1) {
  const items = () => [...container.querySelectorAll(selector)];
  container.addEventListener("focusin", ({ target }) => {
    if (target.matches(selector)) for (const item of items()) item.tabIndex = item === target ? 0 : -1;
  });
  container.addEventListener("keydown", (event) => {
    const all = items();
    const at = all.indexOf(event.target);
    const to = {
      ArrowLeft: at - 1, ArrowRight: at + 1, ArrowUp: at - columns(), ArrowDown: at + columns(),
      Home: 0, End: all.length - 1,
    }[event.key];
    if (at < 0 || to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    all[Math.max(0, Math.min(to, all.length - 1))].focus();
  });
}

/** Runs `work` now or, if it is still running, once more afterwards: never twice at a time. */
export function oneAtATime(work) {
  let running = null;
  let isWanted = false;
  return () => {
    isWanted = true;
    running ??= (async () => {
      try {
        while (isWanted) {
          isWanted = false;
          await work();
        }
      } finally {
        running = null;
      }
    })();
    return running;
  };
}
