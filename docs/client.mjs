// A client for midship, to copy into your app. apps.md explains it.
// Only `startServer` needs Node. The rest also runs in a browser.

const RANKS = "A23456789TJQK";
const SUITS = "CSHD";
const rankOf = (card) => RANKS.indexOf(card.name[0]) + 1;
const suitOf = (card) => card.name[1];

// Dealing

/** A seed's opening position, as an export has it. `rules` is the export's object. */
export function deal(seed, rules) {
  const pick = BigInt(seed) < 32000n ? congruential(Number(seed)) : twister(BigInt(seed));
  let cards = [...SUITS, ...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  for (let place = 103; place > 0; place--) {
    const other = pick(place + 1);
    [cards[place], cards[other]] = [cards[other], cards[place]];
  }
  const startsHome = (name) => rules.aces === "home" && name[0] === "A";
  const foundations = cards.filter(startsHome);
  cards = cards.reverse().filter((name) => !startsHome(name));
  const dealt = cards.splice(0, rules.piles * rules.depth);
  const pile = (_, first) => dealt.filter((_, place) => place % rules.piles === first);
  const piles = Array.from({ length: rules.piles }, pile);
  const faceDown = piles.map(() => rules.face_down);
  return { piles, face_down: faceDown, stock: cards, waste: [], foundations };
}

function congruential(state) {
  return (choices) => {
    state = (Math.imul(214013, state) + 2531011) >>> 0;
    return ((state >>> 16) % 32768) % choices;
  };
}

/** MT19937, seeded by `init_by_array`. */
function twister(seed) {
  const key = [];
  for (; seed > 0n; seed >>= 32n) key.push(Number(seed & 0xffffffffn));
  const words = new Uint32Array(624);
  const scrambled = (at, factor) => Math.imul(words[at] ^ (words[at] >>> 30), factor);
  words[0] = 19650218;
  for (let at = 1; at < 624; at++) words[at] = scrambled(at - 1, 1812433253) + at;
  for (let turn = 0; turn < 624 + 623; turn++) {
    const at = 1 + (turn % 623);
    const digit = turn % key.length;
    const [factor, added] = turn < 624 ? [1664525, key[digit] + digit] : [1566083941, -at];
    words[at] = (words[at] ^ scrambled(at - 1, factor)) + added;
    if (at === 623) words[0] = words[623];
  }
  words[0] = 0x80000000;

  let used = 0; // A shuffle takes 206 outputs, so the state never wraps round.
  function output() {
    const joined = (words[used] & 0x80000000) | (words[used + 1] & 0x7fffffff);
    let bits = words[397 + used++] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    bits ^= bits >>> 11;
    bits ^= (bits << 7) & 0x9d2c5680;
    bits ^= (bits << 15) & 0xefc60000;
    return (bits ^ (bits >>> 18)) >>> 0;
  }
  return (choices) => {
    const fraction = ((output() >>> 5) * 2 ** 26 + (output() >>> 6)) / 2 ** 53;
    return Math.floor(fraction * choices);
  };
}

// Playing

/** It stands in for your app, and trusts its moves. Each card is an object, so twins differ. */
export class Game {
  constructor(position, rules) {
    const cards = (names) => names.map((name) => ({ name }));
    this.opening = position;
    this.rules = rules;
    this.moves = []; // Since the opening, with those that the app made by itself.
    this.piles = position.piles.map(cards);
    this.stock = cards(position.stock);
    this.waste = cards(position.waste);
    const upTo = ([top, suit]) => [...RANKS.slice(0, RANKS.indexOf(top) + 1)].map((r) => r + suit);
    this.home = cards(position.foundations.flatMap(upTo));
  }

  /** The cards at "w", "f" or a pile's number, bottom card first. */
  at(place) {
    return { w: this.waste, f: this.home }[place] ?? this.piles[place - 1];
  }

  play(move) {
    const [from, to, count = 1] = move.split(/[-:]/);
    if (move !== "d") this.at(to).push(...this.at(from).splice(-count));
    else if (this.stock.length) this.waste.push(this.stock.shift());
    else this.stock = this.waste.splice(0);
    this.moves.push(move);
  }

  /** Whether sending this card home can never cost the win. */
  isSafe(card) {
    const bothHome = (rank, suit) =>
      rank < 1 || this.home.filter(({ name }) => name === RANKS[rank - 1] + suit).length === 2;
    const noneNeedsIt = () => [...SUITS].every((suit) => bothHome(rankOf(card) - 2, suit));
    return (
      bothHome(rankOf(card) - 1, suitOf(card)) &&
      (this.rules.build === "same-suit" || noneNeedsIt())
    );
  }

  /** Send safe cards home, until none is on top. */
  autoplay() {
    const places = [...this.piles.map((_, index) => index + 1), "w"];
    const hasSafeTop = (place) => this.at(place).slice(-1).some((card) => this.isSafe(card));
    for (let place; (place = places.find(hasSafeTop)); ) this.play(`${place}-f`);
  }
}

/**
 * The moves that follow a line in a game that plays by itself in between. Call it in the position
 * that the line is for. Make each move, and let the app make its own, before you take the next.
 */
export function follow(game, line) {
  const asWritten = new Game(game.opening, game.rules); // The same cards, with no autoplay.
  asWritten.piles = game.piles.map((pile) => [...pile]);
  for (const row of ["stock", "waste", "home"]) asWritten[row] = [...game[row]];

  /** What is left of a move, if anything is. */
  function adapted(move) {
    if (move === "d") {
      const [next] = asWritten.stock;
      return (next ? game.stock[0] === next : game.waste.length > 0) && move;
    }
    const [from, to, count = 1] = move.split(/[-:]/);
    const left = asWritten.at(from).slice(-count).filter((card) => !game.home.includes(card));
    if (left.length === 0) return false;
    if (game.home.includes(asWritten.at(to).at(-1))) return `${from}-f`;
    return left.length > 1 ? `${from}-${to}:${left.length}` : `${from}-${to}`;
  }

  return (function* () {
    for (const move of line) {
      const remaining = adapted(move);
      asWritten.play(move);
      if (remaining) yield remaining;
    }
  })();
}

// Hints

/** Start `midship serve` with these options. It answers in order, so calls may overlap. */
export async function startServer(...options) {
  const { spawn } = await import("node:child_process");
  const { createInterface } = await import("node:readline");
  const { once } = await import("node:events");
  const server = spawn("midship", ["serve", ...options], { stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  server.stdin.on("error", () => {}); // `hint` reports a server that has ended.
  await once(server, "spawn");
  return {
    async hint({ opening, rules, moves }) {
      const request = { ask: "hint", board: opening, game: rules, moves };
      server.stdin.write(`${JSON.stringify(request)}\n`);
      const { value, done } = await answers.next();
      const answer = done ? { error: "midship serve has ended" } : JSON.parse(value);
      if (answer.error) throw new Error(answer.error);
      return answer;
    },
    close: () => server.stdin.end(),
  };
}
