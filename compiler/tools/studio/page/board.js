// Drawing what a player sees of any game: the sides of the table, with their tracks and zones.
import { openDialog } from "./dialogs.js";
import { $, capitalized, counted, el, fill, onPress, remark } from "./dom.js";
import { address } from "./server.js";

const CARD_WIDTHS = [150, 125, 105, 90, 78, 68, 60];

export const picture = (card) =>
  card.picture ? el("img", { src: address(`pictures/${card.picture}`), alt: card.name, draggable: false }) : el("span", { className: "back" });

/** `hooks.onCard(card, zone)` and `hooks.onPile(zone)` follow clicks, and `hooks.onLook(card)` the pointer. */
export function drawBoard({ sides, items, picked }, hooks) {
  const usable = new Set(items.flatMap(({ places }) => places));

  const cardIn = (zone) => (card) => {
    if (card.isGap) return el("div", { className: "card gap" }, el("span", {}, `${card.slot}`));
    const marks = [...card.changes.map(({ text, isUp }) => [text, { true: "up", false: "down" }[isUp] ?? ""]), ...card.notes.map((note) => [note, ""])];
    const look = () => card.picture && hooks.onLook(card);
    const element = el(
      "button",
      { className: "card", "data-place": card.place, "aria-label": [card.name, ...marks.map(([text]) => text)].join(", "), onmouseenter: look, onfocus: look },
      picture(card),
      el("span", { className: "badges" }, marks.map(([text, tone]) => el("span", { className: `badge ${tone}` }, text))),
      card.slot > 0 && el("span", { className: "slot" }, `${card.slot}`),
    );
    element.classList.toggle("usable", usable.has(card.place));
    element.classList.toggle("picked", picked.includes(card.place));
    element.classList.toggle("face-down", card.isFaceDown);
    return onPress(element, () => hooks.onCard(card, zone));
  };

  const pile = (zone) => {
    const [top] = zone.cards;
    const element = el(
      "button",
      { className: `card pile${zone.count ? "" : " gap"}`, "aria-label": `${zone.title}, ${counted(zone.count, "card")}`, onmouseenter: () => top?.picture && hooks.onLook(top) },
      zone.count > 0 && picture(top ?? {}),
      el("b", {}, `${zone.count}`),
    );
    element.classList.toggle("usable", zone.cards.some(({ place }) => usable.has(place)));
    return onPress(element, () => hooks.onPile(zone));
  };

  const area = (zone) => el(
    "div",
    { className: `zone ${zone.isSpread ? "spread" : "stacked"}${zone.isHeld ? " held" : ""}`, role: "group", "aria-label": zone.title },
    el("h3", {}, capitalized(zone.name)),
    el("div", { className: "cards" }, zone.isSpread ? zone.cards.map(cardIn(zone)) : pile(zone)),
  );

  $("board").classList.toggle("crowded", sides.filter(({ isShared }) => !isShared).length > 2);
  fill($("board"), sides.map(({ title, about, tracks, zones, isMoving, isViewer, isShared }) => el(
    "section",
    { className: `side${isMoving ? " moving" : ""}${isViewer ? " own" : isShared ? "" : " rival"}`, "aria-label": title },
    el("header", { className: "row" }, el("h2", {}, title), about && el("span", { className: "soft" }, about),
      tracks.map(([name, value]) => el("span", { className: "track" }, `${capitalized(name)} `, el("b", {}, value)))),
    el("div", { className: "zones" }, zones.filter((zone) => !zone.isHeld).sort((a, b) => b.isSpread - a.isSpread).map(area)),
    zones.filter((zone) => zone.isHeld).map(area),
  )));
  fitBoard();
}

/** Makes the cards as large as lets all of the table be seen. If none does, the player's own side is. */
export function fitBoard() {
  const board = $("board");
  for (const width of CARD_WIDTHS) {
    board.style.setProperty("--scale", width);
    if (board.scrollHeight <= board.clientHeight) return;
  }
  board.scrollTop = board.scrollHeight;
}

/** Resolves to the card that is clicked, if any. The `usable` ones stand out. */
export function showPile(zone, usable) {
  const cards = zone.cards.map((card) =>
    el("button", { className: usable.includes(card) ? "card usable" : "card", "aria-label": card.name, onclick: () => close(card) }, picture(card)));
  const body = cards.length ? el("div", { className: "cards" }, cards) : remark(zone.count ? `${counted(zone.count, "card")}, which you may not look at.` : "It is empty.");
  const { answer, close } = openDialog(capitalized(zone.title), body, undefined, cards.length > 2 ? "wide" : "");
  return answer;
}
