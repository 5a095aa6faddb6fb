// Setting up a game, or choosing a saved one.
import { openDialog } from "./dialogs.js";
import { button, el, field, fill, offer, range, select } from "./dom.js";

/** Resolves to a request, with the name of its `action`, or to undefined. `saved` are the set's saved games. */
export async function chooseGame({ decks, formats, sharesDeck }, saved) {
  const format = select(Object.keys(formats), { onchange: () => offerPlayers() });
  const [players, seats] = [select([], { onchange: () => offerSeats() }), el("div", { className: "list" })];
  const seed = el("input", { type: "number", min: 0, placeholder: "Any. The same seed deals the same cards." });
  let kinds, dealt;
  const offerSeats = () => {
    const legal = decks.filter((deck) => deck.legal);
    const own = legal.some((deck) => deck.format === format.value) ? legal.filter((deck) => deck.format === format.value) : legal;
    const deckFor = (at) => select(legal.map(({ name }) => name), { ariaLabel: `Deck ${at + 1}`, value: own[at % own.length].name });
    kinds = range(1, Number(players.value)).map((seat) => select([["human", "A person"], ["bot", "A bot"]], { selectedIndex: Number(seat > 1) }));
    dealt = legal.length ? kinds.slice(0, sharesDeck ? 1 : undefined).map((_, at) => deckFor(at)) : [];
    fill(seats, kinds.map((kind, at) => el("div", { className: "seat" }, field(`Player ${at + 1}`, kind), dealt[at])));
  };
  const offerPlayers = () => {
    const [fewest, most] = formats[format.value];
    offer(players, range(fewest, most));
    players.disabled = fewest === most;
    offerSeats();
  };
  offerPlayers();
  const upload = el("input", { type: "file", accept: ".json", hidden: true });
  upload.onchange = async () => close({ action: "table-resume", text: await upload.files[0].text() });
  const body = [
    Object.keys(formats).length > 1 && field("Format", format), field("Players", players), seats, field("Seed", seed),
    el("h3", {}, "Or go on with a saved game"),
    el("div", { className: "row" }, saved.map((file) => button(file, () => close({ action: "table-resume", file }))), button("From another folder…", () => upload.click(), "quiet"), upload),
  ];
  const { answer, close } = openDialog("New game", body, { Cancel: undefined, Deal: true }, "medium");
  const chosen = await answer;
  if (chosen !== true) return chosen;
  const values = (controls) => controls.map(({ value }) => value);
  return { action: "table-start", format: format.value, players: values(kinds), decks: values(dealt), seed: seed.value ? Math.round(seed.valueAsNumber) : null };
}
