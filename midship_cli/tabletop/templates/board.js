// Drawing the cards, as large as the screen allows.
const SMALLEST_FONT = 11, LARGEST_FONT = 30, MOST_ROWS = 3, WASTE_SHOWN = 5;
const USUAL_SHARE = .7, AMPLE_FONT = 17, ROW_COST = .99;
// In font sizes, as page.css draws them. A strip is what shows of a covered card.
const STRIP = 1.1, WIDEST_STRIP = 1.4, CARD_WIDTH = 1.85, CARD_HEIGHT = 2.3, LABEL = 1.2, TOP_WIDTH = 17;
const byId = id => document.getElementById(id);
const namesIn = cards => cards ? cards.split(" ") : [];
const pileIds = [...document.querySelectorAll("#piles .place")].map(pile => pile.id);
const layouts = [];
for (const change of changes) layouts.push({...layouts.at(-1), ...change});
let usual;

function newCard(name, isGone = false) {
  const card = document.createElement("div"), face = name.replace("#", "");
  const look = isGone ? "gone" : name[0] == "#" ? "down" : name == "?" ? "unknown" : /[♥♦]/.test(name) ? "red" : "";
  card.className = `card ${look} ${face.startsWith("10") ? "ten" : ""}`;
  card.dataset.suit = face.slice(-1);
  card.appendChild(document.createElement("span")).textContent = face;
  return card;
}

// A card that moved is coloured, and a dashed one stands where it was. Neither lies over another.
function drawBoard(number, {left = {}, came = {}}, glides) {
  fitBoard(number, left);
  for (const [id, cards] of Object.entries(layouts[number])) {
    if (!byId(id).matches(".place")) { byId(id).textContent = cards; continue; }
    const all = [...namesIn(cards).map(name => newCard(name)), ...(left[id] ?? []).map(name => newCard(name, true))];
    byId(id).replaceChildren(...id == "waste" ? all.slice(-WASTE_SHOWN) : all);
    if (came[id]) for (const card of all.slice(-came[id])) card.classList.add("moved");
  }
  const gone = [...document.querySelectorAll(".gone")], moved = [...document.querySelectorAll(".moved")];
  if (byId("layout").scrollHeight > byId("layout").clientHeight) scrollBoardTo(moved[0]);
  if (!glides || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const card of moved) {
    const from = (gone.find(each => each.textContent == card.textContent) ?? byId("stock")).getBoundingClientRect();
    const to = card.getBoundingClientRect();
    card.animate({translate: [`${from.left - to.left}px ${from.top - to.top}px`, "0 0"], zIndex: [1, 1]}, 350);
  }
}

// Only piles that are too tall for the smallest cards need this.
function scrollBoardTo(card) {
  const board = byId("layout"), frame = board.getBoundingClientRect();
  if (card) board.scrollTop += card.getBoundingClientRect().top - frame.top - frame.height / 2;
}

// The covered cards that the rows of piles hold, one above another. Dashed cards count.
function covered(number, left, columns) {
  const heights = pileIds.map(id => namesIn(layouts[number][id]).length + (left[id]?.length ?? 0));
  let sum = 0;
  while (heights.length) sum += Math.max(1, ...heights.splice(0, columns)) - 1;
  return Math.max(1, sum);
}

// The largest font up to `font` in which so many covered cards fit, and what then shows of each.
function fitted(font, columns, cards) {
  const board = byId("layout"), rows = Math.ceil(pileIds.length / columns);
  for (; ; font -= .5) {
    board.style.setProperty("--font", `${font}px`);
    const frame = board.getBoundingClientRect(), piles = byId("piles").getBoundingClientRect();
    const height = (frame.bottom - piles.top - board.scrollTop - 4) / font - rows * (CARD_HEIGHT + LABEL);
    const isWideEnough = piles.width >= Math.max(CARD_WIDTH * columns, TOP_WIDTH) * font, strip = height / cards;
    if (isWideEnough && strip >= STRIP || font <= SMALLEST_FONT)
      return {font, columns, strip, merit: isWideEnough * Math.min(font, AMPLE_FONT) * Math.min(1, strip / STRIP) * ROW_COST ** rows};
  }
}

// The size for most of the line. The piles take more rows only if their cards would be too small in fewer.
function chooseSize() {
  const sizes = Array.from({length: MOST_ROWS}, (_, index) => {
    const columns = Math.ceil(pileIds.length / (index + 1));
    const counts = layouts.map((_, number) => covered(number, {}, columns)).sort((a, b) => a - b);
    return fitted(LARGEST_FONT, columns, counts[Math.floor(counts.length * USUAL_SHARE)]);
  });
  usual = sizes.reduce((a, b) => b.merit > a.merit ? b : a);
}

// Cards shrink only where the piles are taller than usual.
function fitBoard(number, left) {
  const {strip} = fitted(usual.font, usual.columns, covered(number, left, usual.columns));
  const style = byId("layout").style;
  style.setProperty("--columns", usual.columns);
  style.setProperty("--strip", `${Math.max(STRIP, Math.min(strip, usual.strip, WIDEST_STRIP))}em`);
}
