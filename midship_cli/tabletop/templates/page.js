// The controls, and the place in the line, which is a number of moves.
const slider = byId("slider"), last = line.moves.length;
const START = {numbers: "0", words: last ? "The start. Press Next." : "There is no move to show."};
const units = () => line[byId("unit").value];
const following = () => units().find(each => each.end > place)?.end ?? last;
const preceding = () => units().findLast(each => each.end < place)?.end ?? 0;
const unbroken = words => words.replaceAll("pile ", "pile\u00a0");
let place = +slider.value, timer = null, drag = null;

// Inside a step, it shows the single move.
function show(number, glides = false) {
  place = slider.value = Math.max(0, Math.min(last, number));
  const shown = units().find(each => each.end == place) ?? line.moves[place - 1] ?? START;
  const step = place && line.steps.findIndex(each => each.end >= place) + 1;
  const moves = `${shown.numbers.includes("-") ? "moves" : "move"} ${shown.numbers} of ${last}`;
  slider.ariaValueText = byId("number").textContent = `step ${step} of ${line.steps.length}, ${moves}`;
  byId("words").textContent = unbroken(shown.words);
  byId("back").ariaDisabled = place == 0;
  byId("next").ariaDisabled = byId("play").ariaDisabled = place == last;
  byId("ending").hidden = place != last;
  drawBoard(place, shown, glides);
  if (place == last) pause();
}

// A browser may refuse a burst of changes to the address, so this asks until it has its way.
function keepPlace() {
  clearTimeout(keepPlace.again);
  if (location.hash == `#move=${place}`) return;
  keepPlace.again = setTimeout(keepPlace, 500);
  history.replaceState(history.state, "", `#move=${place}`);
}

function takePlaceFromAddress() {
  pause();
  show(+(/^#move=(\d+)$/.exec(location.hash)?.[1] ?? slider.defaultValue));
}

function pause() {
  timer = clearInterval(timer);
  byId("play").textContent = "Play";
}

function advance() {
  show(following(), place < last);
  keepPlace();
}

function play() {
  pause();
  if (place == last) return;
  timer = setInterval(advance, 1000 * byId("pace").value);
  byId("play").textContent = "Pause";
}

function goTo(number) {
  pause();
  show(number);
  keepPlace();
}

// The browser's own Back undoes a jump, or a whole drag.
function jumpTo(number, gesture = {}) {
  if (number != place && !gesture.hasJumped) history.pushState(history.state, "", location.href);
  gesture.hasJumped ||= number != place;
  goTo(number);
}

// The caption is as tall as its longest words, so that nothing shifts from step to step.
function fit() {
  const words = byId("words"), all = [...line.steps, ...line.moves].map(each => unbroken(each.words));
  words.style.minHeight = "";
  byId("ending").hidden = last > 0;
  const heights = all.sort((a, b) => b.length - a.length).slice(0, 20).map(text => {
    words.textContent = text;
    return words.getBoundingClientRect().height;
  });
  words.style.minHeight = `${Math.max(0, ...heights)}px`;
  chooseSize();
  show(place);
}

const next = () => { pause(); advance(); }, back = () => goTo(preceding());
const playOrPause = () => { if (timer) pause(); else { advance(); play(); } };
const keys = {ArrowRight: next, ArrowLeft: back, Home: () => jumpTo(0), End: () => jumpTo(last), " ": playOrPause};
byId("next").onclick = next;
byId("back").onclick = back;
byId("play").onclick = playOrPause;
for (const menu of document.querySelectorAll("select")) {
  menu.value = history.state?.[menu.id] ?? menu.value;
  menu.onchange = () => {
    history.replaceState({...history.state, [menu.id]: menu.value}, "");
    show(place);
    if (timer) play();
  };
}
// A drag goes by whole steps. A swipe that starts on the slider, and scrolls the page, moves nothing.
slider.onpointerdown = () => drag = {from: place};
slider.onpointercancel = () => { drag.isScroll = true; goTo(drag.from); };
slider.onkeydown = () => drag = null;
slider.oninput = () => {
  const wanted = +slider.value;
  if (drag?.isScroll) slider.value = place;
  else jumpTo(drag && wanted ? units().find(each => each.end >= wanted).end : wanted, drag ?? {});
};
byId("list").onclick = event => event.target.hash && scrollTo(0, 0);
onhashchange = takePlaceFromAddress;
onresize = fit;
onkeydown = onkeyup = event => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault(); // Or Space would also press the button that was last clicked.
  if (event.type == "keydown") keys[event.key]();
};

// Without scripts, the address leads to a step of the list. With them, it leads to the board.
for (const item of byId("list").children) item.removeAttribute("id");
// A command breaks only between its words.
for (const code of document.querySelectorAll("code"))
  code.replaceChildren(...code.textContent.split(" ").flatMap(word => [" ", Object.assign(document.createElement("span"), {textContent: word})]).slice(1));
document.body.className = "live";
fit();
takePlaceFromAddress();
