const MILLISECONDS_A_MOVE = 900;
const byId = id => document.getElementById(id);
const slider = byId("slider"), last = steps.length - 1;
const layouts = [];
for (const step of steps) layouts.push({...layouts.at(-1), ...step.layout});
const namesIn = cards => cards ? cards.split(" ") : [];
let timer = null;

function newCard(name, mark = "") {
  const card = document.createElement("div"), isDown = name[0] == "#";
  card.className = `card ${mark} ${isDown ? "down" : /[♥♦]/.test(name) && !mark ? "red" : ""}`;
  card.textContent = name.replace("#", "");
  card.dataset.suit = name.slice(-1);
  return card;
}

function centre(card) {
  const box = card.getBoundingClientRect(), layout = byId("layout").getBoundingClientRect();
  return [box.left + box.width / 2 - layout.left, box.top + box.height / 2 - layout.top];
}

// The cards that moved are outlined, and an arrow comes from a dashed card where they were.
function markMove({from, to, cards}, isNext) {
  const moved = [...byId(to).children].slice(-cards);
  const leavesStock = from == "stock", gone = leavesStock ? byId(from) : newCard(moved[0].textContent || "?", "gone");
  if (!leavesStock) byId(from).append(gone);
  const [x1, y1] = centre(gone), [x2, y2] = centre(moved[0]);
  const trim = moved[0].offsetWidth * .55 / Math.hypot(x2 - x1, y2 - y1);
  const dx = (x2 - x1) * Math.min(trim, .4), dy = (y2 - y1) * Math.min(trim, .4);
  const ends = {x1: x1 + dx, y1: y1 + dy, x2: x2 - dx, y2: y2 - dy};
  for (const [name, value] of Object.entries(ends)) byId("arrow").setAttribute(name, value);
  for (const card of moved) {
    card.classList.add("moved");
    if (isNext && !matchMedia("(prefers-reduced-motion: reduce)").matches)
      card.animate({translate: [`${x1 - x2}px ${y1 - y2}px`, "0 0"], zIndex: [1, 1]}, 220);
  }
}

function show(wanted, isNext = false) {
  const number = Math.max(0, Math.min(last, wanted)), step = steps[number];
  for (const [id, cards] of Object.entries(layouts[number])) {
    if (byId(id).matches(".place")) byId(id).replaceChildren(...namesIn(cards).map(name => newCard(name)));
    else byId(id).textContent = cards;
  }
  byId("arrow").style.visibility = number && step.from != "stock" ? "" : "hidden";
  if (number) markMove(step, isNext && wanted == number);
  slider.value = number;
  slider.ariaValueText = byId("number").textContent = `move ${number} of ${last}`;
  byId("words").textContent = number ? `${step.words}.` : last ? "the start. Press Next." : "there is no move to show.";
  byId("back").ariaDisabled = number == 0;
  byId("next").ariaDisabled = number == last;
  if (number == last) pause();
}

function pause() {
  timer = clearInterval(timer);
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (timer || !last) return pause();
  if (+slider.value == last) show(0);
  timer = setInterval(() => show(+slider.value + 1, true), MILLISECONDS_A_MOVE);
  byId("play").textContent = "Pause";
}

function goTo(number, isNext) {
  pause();
  show(number, isNext);
}

const next = () => goTo(+slider.value + 1, true), back = () => goTo(slider.value - 1);
const keys = {ArrowRight: next, ArrowLeft: back, Home: () => goTo(0), End: () => goTo(last), " ": playOrPause};
byId("next").onclick = next;
byId("back").onclick = back;
byId("play").onclick = playOrPause;
slider.oninput = () => goTo(+slider.value);
onresize = () => show(+slider.value);
onkeydown = event => {
  const pressesButton = event.key == " " && event.target.matches?.("button");
  if (!keys[event.key] || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
};

// The layout keeps one height, so that the buttons stay under a thumb.
const heights = layouts.flatMap(layout => Object.keys(layout).filter(id => id.startsWith("pile")).map(id => namesIn(layout[id]).length));
byId("play").ariaDisabled = !last;
byId("layout").style.setProperty("--tallest", heights.reduce((a, b) => Math.max(a, b)));
show(+slider.value);
