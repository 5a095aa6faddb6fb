// The set's cards, with search and filters.
import { nameOf } from "./cardtext.js";
import { $, button, capitalized, counted, el, fill, offer, rove } from "./dom.js";
import { matcher, plain } from "./search.js";
import { address } from "./server.js";
import { keyOf } from "./sheet.js";

/** Tiles are made this many at a time, as they are scrolled to. */
const BATCH = 120;
const STATUSES = { error: "Has errors", manual: "Has manual text", unsaved: "Not saved" };
const BADGES = { error: "error", manual: "manual", unsaved: "not saved" };
const FILTERS = {
  type: ["All types", (card) => [card.type]],
  tag: ["All tags", (card) => card.tags],
  rarity: ["All rarities", (card) => [card.rarity]],
  file: ["All files", (card) => [card.file]],
  status: ["Any status", (card) => [card.status, card.isUnsaved && "unsaved"]],
};

export class Gallery {
  #hooks;
  #listing = null;
  #saved = [];
  #cards = [];
  #stats = [];
  #tiles = new Map();
  #sketches = new Map();
  #shown = BATCH;
  #openKey = null;

  /** `hooks.open(target)` opens a card, and `hooks.create()` starts one. */
  constructor(hooks) {
    this.#hooks = hooks;
    $("tools").addEventListener("input", () => this.#refilter());
    $("search").addEventListener("keydown", (event) => {
      if (event.key === "Enter") $("tiles").firstChild?.click();
      else if (event.key === "ArrowDown") $("tiles").firstChild?.focus();
      else return;
      event.preventDefault();
    });
    rove($("tiles"), ".tile", () => getComputedStyle($("tiles")).gridTemplateColumns.split(" ").length);
    const showMore = ([end]) => {
      if (!end.isIntersecting || this.#shown >= this.#cards.length) return;
      this.#shown += BATCH;
      this.#draw();
    };
    new IntersectionObserver(showMore, { root: $("shelf"), rootMargin: "600px" }).observe($("shelf-end"));
  }

  /** `drafts` are pairs of a key and a sheet's unsaved state. */
  show(listing, drafts) {
    if (listing !== this.#listing) {
      this.#listing = listing;
      this.#saved = listing.cards.map((card) => {
        const target = { kind: "card", file: card.file, name: card.name, twin: card.twin };
        const stats = Object.entries(card.stats).map((pair) => pair.join(" "));
        const words = plain([card.name, card.type, ...card.tags, ...stats, card.text, card.flavor, card.rarity].join("\n"));
        return { ...card, target, key: keyOf(target), words };
      });
      this.#offerFilters();
    }
    const unsaved = new Map(drafts.filter(([, draft]) => draft.target.kind !== "file"));
    for (const key of this.#sketches.keys()) if (!unsaved.has(key)) this.#sketches.delete(key);
    for (const card of this.#saved) card.isUnsaved = unsaved.delete(card.key);
    // What is left is new, or has lost its card in the file. Either way it must stay in reach.
    const homeless = [...unsaved].map(([key, { target, text }]) => {
      const name = nameOf({ target, text });
      return { key, target, name, file: target.file, tags: [], stats: {}, words: plain(text), isUnsaved: true };
    });
    this.#cards = [...homeless, ...this.#saved];
    this.#draw();
  }

  /** Marks the card that is being edited, and brings it into view. */
  mark(key) {
    this.#openKey = key;
    this.#shown = Math.max(this.#shown, this.#matching().findIndex((card) => card.key === key) + BATCH / 2);
    this.#draw();
    this.#tiles.get(key)?.scrollIntoView({ block: "nearest" });
  }

  /** Shows a card's unsaved look on its tile. */
  sketch(key, picture) {
    this.#sketches.set(key, picture);
    if (this.#tiles.has(key)) this.#tile(this.#cards.find((card) => card.key === key));
  }

  focus(key = this.#openKey) {
    (this.#tiles.get(key) ?? $("tiles").querySelector("[tabindex='0']") ?? $("new-card")).focus();
  }

  #offerFilters() {
    const offerIf = (select, options, isOfUse) => {
      const chosen = select.value;
      offer(select, options);
      select.hidden = !isOfUse;
      select.value = isOfUse && options.some(([value]) => value === chosen) ? chosen : "";
    };
    for (const [name, [all, valuesOf]] of Object.entries(FILTERS)) {
      const values = [...new Set(this.#saved.flatMap(valuesOf))].filter(Boolean).sort();
      const options = name === "status" ? Object.entries(STATUSES) : values.map((v) => [v, name === "file" ? v : capitalized(v)]);
      const fewest = name === "type" || name === "file" ? 2 : 1;
      offerIf($(`filter-${name}`), [["", all], ...options], options.length >= fewest && this.#saved.length > 0);
    }
    this.#stats = [...new Set(this.#saved.flatMap((card) => Object.keys(card.stats)))];
    const orders = [["", "In set order"], ["name", "By name"], ...this.#stats.map((stat) => [`stat ${stat}`, `By ${stat}`])];
    offerIf($("order"), orders, this.#saved.length > 1);
  }

  #refilter() {
    this.#shown = BATCH;
    this.#draw();
    $("shelf").scrollTop = 0;
  }

  #matching() {
    const isWanted = matcher($("search").value, this.#stats);
    const filters = Object.entries(FILTERS).map(([name, [, valuesOf]]) => [$(`filter-${name}`).value, valuesOf]);
    const cards = this.#cards.filter((card) =>
      isWanted(card) &&
      filters.every(([value, valuesOf]) => !value || valuesOf(card).includes(value)));
    const order = $("order").value;
    const stat = (card) => card.stats[order.slice("stat ".length)] ?? Number.MAX_SAFE_INTEGER;
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    if (order) cards.sort(order === "name" ? (a, b) => compare(a.name, b.name) : (a, b) => stat(a) - stat(b));
    return cards;
  }

  #draw() {
    const matching = this.#matching();
    const total = this.#cards.length;
    $("card-count").textContent = `${matching.length < total ? `${matching.length} of ` : ""}${counted(total, "card")}`;
    this.#tiles = new Map(matching.slice(0, this.#shown).map((card) => [card.key, this.#tile(card)]));
    const tiles = [...this.#tiles.values()];
    // Tiles that stay are left in place, and so keep their pictures and the focus.
    const staying = new Set(tiles);
    for (const old of [...$("tiles").children]) if (!staying.has(old)) old.remove();
    let next = $("tiles").firstChild;
    for (const tile of tiles) {
      if (tile === next) next = next.nextSibling;
      else $("tiles").insertBefore(tile, next);
    }
    const stop = tiles.find((tile) => tile === document.activeElement) ?? this.#tiles.get(this.#openKey) ?? tiles[0];
    for (const tile of tiles) tile.tabIndex = tile === stop ? 0 : -1;
    $("no-tiles").hidden = tiles.length > 0;
    if (!tiles.length) fill($("no-tiles"), total ? this.#noMatch() : this.#noCards());
  }

  #tile(card) {
    const tile = this.#tiles.get(card.key) ?? el(
      "button",
      { className: "tile", onclick: () => this.#hooks.open(card.target) },
      el("img", { alt: "", loading: "lazy", draggable: false }),
      el("span", { className: "name" }),
      el("span", { className: "badges" }),
    );
    const [picture, name, badges] = tile.children;
    const source = (card.isUnsaved && this.#sketches.get(card.key)) || (card.picture && address(`pictures/${card.picture}`));
    if (source && picture.src !== source) picture.src = source;
    tile.classList.toggle("blank", !source);
    tile.setAttribute("aria-current", card.key === this.#openKey);
    name.textContent = tile.title = card.name;
    const marks = FILTERS.status[1](card).filter((status) => status in BADGES);
    fill(badges, marks.map((status) => el("span", { className: `badge ${status}` }, BADGES[status])));
    return tile;
  }

  #noMatch() {
    const clear = () => {
      for (const field of $("tools").querySelectorAll("input, [id^=filter-]")) field.value = "";
      this.#refilter();
      $("search").focus();
    };
    return [el("p", {}, "No card matches."), button("Show all cards", clear)];
  }

  #noCards() {
    if (this.#listing.counts.error) {
      return [el("h2", {}, "The cards cannot be read"), button("See what is wrong", () => $("show-problems").click(), "primary")];
    }
    return [
      el("h2", {}, "No cards yet"),
      el("p", { className: "soft" }, "Say what a card does in plain words, and watch it appear."),
      button("Write the first card", this.#hooks.create, "primary"),
    ];
  }
}
