// It does to the untouched page, in a frame the size of a phone, what a person would.
const frame = document.querySelector("iframe");
const get = id => frame.contentDocument.getElementById(id), box = each => each.getBoundingClientRect();
const all = (selector, within = frame.contentDocument) => [...within.querySelectorAll(selector)];
const texts = elements => elements.map(each => each.textContent);
const wait = milliseconds => new Promise(done => setTimeout(done, milliseconds));
const loaded = action => new Promise(done => { frame.onload = () => setTimeout(done); action(); });
const at = (x, y) => frame.contentDocument.elementFromPoint(x, y);
const place = () => +get("slider").value;

function press(key, on = frame.contentDocument.body) {
  return on.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true, cancelable: true}));
}

function set(id, value, event = "change") {
  get(id).value = value;
  get(id).dispatchEvent(new Event(event));
}

// Whether nothing hides the top of an element, where a card has its rank.
function isInView(element) {
  const {left, top, width} = box(element);
  return [.2, .8].every(across => element.contains(at(left + width * across, top + 6)));
}

function whatShows() {
  return {
    place: place(),
    words: get("words").textContent,
    moved: texts(all(".moved")),
    piles: all("#piles .place").map(pile => texts(all(".card:not(.gone)", pile))),
    hidden: texts([...all(".card"), get("words"), get("next")].filter(each => !isInView(each))),
    font: parseFloat(frame.contentWindow.getComputedStyle(get("layout")).fontSize),
    button: box(get("next")).top,
    ending: get("ending").hidden ? null : get("ending").innerText,
  };
}

const probes = {
  walk(unit) {
    set("unit", unit);
    const shown = [whatShows()];
    while (get("next").ariaDisabled == "false") {
      get("next").click();
      for (const glide of frame.contentDocument.getAnimations()) glide.finish();
      shown.push(whatShows());
    }
    const {documentElement: root, body} = frame.contentDocument;
    const paper = frame.contentWindow.getComputedStyle(body).backgroundColor;
    return {shown, paper, text: body.innerText, isTooWide: root.scrollWidth > root.clientWidth};
  },

  async controls() {
    const places = [place()], note = () => places.push(place());
    for (const id of ["next", "next", "back"]) { get(id).click(); note(); }
    for (const key of ["ArrowRight", "ArrowLeft", "End", "ArrowRight", "Home"]) { press(key); note(); }
    set("pace", 2);
    const alsoPressesBack = press(" ", get("back"));
    await wait(5000);
    press(" ");
    await wait(5000);
    note();
    return {places, alsoPressesBack};
  },

  async address() {
    const seen = {}, view = () => frame.contentWindow;
    for (let times = 0; times < 9; times++) get("next").click();
    [seen.walked, seen.hash] = [place(), view().location.hash];
    await loaded(() => view().location.reload());
    seen.reloaded = place();
    await loaded(() => view().location.href = "elsewhere.html");
    await loaded(() => history.back());
    seen.returned = place();
    set("slider", 200, "input");
    history.back();
    await wait(1000);
    seen.afterAJumpAndBack = place();
    get("slider").dispatchEvent(new Event("pointerdown"));
    set("slider", 200, "input");
    get("slider").dispatchEvent(new Event("pointercancel"));
    seen.afterAScroll = place();
    await loaded(() => frame.src = "line.html?shared#move=125");
    seen.shared = place();
    return seen;
  },

  // What a tap hits, just outside each edge of each button.
  nearMisses() {
    return all("button").flatMap(button => {
      const {left, right, top, bottom, width, height} = box(button), x = left + width / 2, y = top + height / 2;
      const taps = [2, 12, 24].flatMap(off => [[x, top - off], [x, bottom + off]]);
      const hits = [...taps, [left - 2, y], [right + 2, y]].map(tap => at(...tap)?.closest("button, input, select, a"));
      return {id: button.id, height, closeAbove: hits[0]?.id, others: hits.filter(hit => hit && hit != button).length};
    });
  },
};

async function probe(name, argument) {
  await loaded(() => frame.src = "line.html");
  const result = await (async () => probes[name](argument))().catch(error => ({error: error.stack}));
  document.body.textContent = JSON.stringify(result);
}
