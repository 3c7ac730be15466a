// What the benchmarks of this folder, other than big_room.js, share. Loopback only.
const WebSocket = require("ws");

// One port, or several of one site with commas between. Sockets take them in turn.
const addresses = process.argv[2].split(",").map((port) => `127.0.0.1:${Number(port)}`);
const [address] = addresses;
const GIVE_UP_MS = 300_000;

const fail = (why) => (console.error(String(why)), process.exit(1));
setTimeout(fail, GIVE_UP_MS, "no result in time").unref();

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function percentile(values, share) {
  const sorted = [...values].sort((a, b) => a - b);
  return Math.round(sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))]);
}

async function post(path, body, token) {
  const headers = { "content-type": "application/json" };
  if (token) headers.authorization = `Bearer ${token}`;
  const reply = await fetch(`http://${address}${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  if (!reply.ok) fail(`POST ${path}: ${reply.status} ${await reply.text()}`);
  return reply.json();
}

const guest = async (name) => (await post("/api/v1/guests", { name })).access_token;

async function openRoom(token, settings) {
  return (await post("/api/v1/rooms", { game: "trivia", settings }, token)).code;
}

/** Run `work(number)` for each number below `count`, so many at a time. */
async function inParallel(count, width, work) {
  const results = [];
  let next = 0;
  const lane = async () => {
    for (let number = next++; number < count; number = next++) results[number] = await work(number);
  };
  await Promise.all(Array.from({ length: width }, lane));
  return results;
}

let [commands, sockets] = [0, 0];

class Screen {
  onState = () => {};
  #replies = new Map();
  #waiting = [];

  constructor(code, token) {
    Object.assign(this, { code, token });
  }

  connect() {
    this.game = null;
    const headers = { authorization: `Bearer ${this.token}` };
    const url = `ws://${addresses[sockets++ % addresses.length]}/ws/rooms/${this.code}/`;
    this.socket = new WebSocket(url, { headers, perMessageDeflate: false });
    this.socket.on("error", fail).on("message", (data) => this.#read(JSON.parse(data)));
    return this.until(() => true);
  }

  async join() {
    await this.connect();
    await this.must({ type: "join" });
    return this;
  }

  until(holds) {
    if (this.game && holds(this.game)) return Promise.resolve(this);
    return new Promise((resolve) => this.#waiting.push({ holds, resolve }));
  }

  reach(phase) {
    return this.until((game) => game.phase === phase);
  }

  send(command) {
    const id = `c${commands++}`;
    this.socket.send(JSON.stringify({ id, ...command }));
    return new Promise((resolve) => this.#replies.set(id, resolve));
  }

  /** Resolves with the milliseconds that the acknowledgement took. */
  async must(command) {
    const start = performance.now();
    const reply = await this.send(command);
    if (reply.type !== "ack") fail(JSON.stringify(reply));
    return performance.now() - start;
  }

  answer(choice = 0) {
    return this.must({ type: "answer", turn: this.game.turn, choice });
  }

  async advance() {
    const turn = this.game.turn;
    await this.must({ type: "advance", turn });
    await this.until((game) => game.turn > turn);
  }

  #read(frame) {
    this.#replies.get(frame.id)?.(frame);
    this.#replies.delete(frame.id);
    if (frame.type !== "state") return;
    const before = this.game;
    this.game = frame.game;
    this.onState(before);
    this.#waiting = this.#waiting.filter(({ holds, resolve }) => !holds(this.game) || void resolve(this));
  }
}

/** A room whose host only watches, with `count` new guests in it. */
async function fillRoom(count, settings) {
  const token = await guest("host");
  const code = await openRoom(token, settings);
  const host = await new Screen(code, token).connect();
  const enter = async (number) => new Screen(code, await guest(`player${number}`)).join();
  return { host, players: await inParallel(count, Math.min(count, 25), enter) };
}

/** The small room restarts and answers up to five times a second for as long as the load lasts. */
async function during(load, { host, players: [player] }) {
  const acks = [];
  let loaded = true;
  const start = performance.now();
  const done = load().then(() => (loaded = false));
  do {
    const { turn } = player.game;
    acks.push(await host.must({ type: "restart" }));
    await player.until((game) => game.turn > turn);
    acks.push(await player.answer());
    await sleep(200);
  } while (loaded);
  await done;
  const seconds = Math.round((performance.now() - start) / 100) / 10;
  return { seconds, median_ms: percentile(acks, 0.5), worst_ms: percentile(acks, 1) };
}

function run(main) {
  main().then((result) => (console.log(JSON.stringify(result)), process.exit(0)), fail);
}

module.exports = { Screen, during, fillRoom, guest, inParallel, openRoom, percentile, post, run, sleep };
