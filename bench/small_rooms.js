// Rooms of 8 play countdown at a human pace: each player answers after 2 to 10 s.
// Usage: node small_rooms.js PORT ROOMS
const { fillRoom, inParallel, percentile, run, sleep } = require("./client");

const ROOMS = Number(process.argv[3]);
const [PLAYERS, WARM_UP_MS, MEASURED_MS] = [8, 12_000, 30_000];
const acks = [];
const timers = [];
let measuring = false;
let refused = 0;

function play(screen, timesItsRoom) {
  screen.onState = async (before) => {
    if (before.turn === screen.game.turn) return;
    // The question after a reveal is a timer's doing. Both ends read this machine's clock.
    if (measuring && timesItsRoom && before.phase === "reveal") timers.push(Date.now() - before.deadline);
    if (screen.game.phase !== "question") return;
    await sleep(2_000 + Math.random() * 8_000);
    // A site that falls behind may have hinted the choice away, or closed the question.
    const start = performance.now();
    const reply = await screen.send({ type: "answer", turn: screen.game.turn, choice: 0 });
    if (measuring) acks.push(performance.now() - start);
    if (reply.type !== "ack") refused += 1;
  };
}

run(async () => {
  const settings = { preset: "countdown", questions: 50 };
  const rooms = await inParallel(ROOMS, 4, () => fillRoom(PLAYERS, settings));
  for (const { host, players } of rooms) {
    players.forEach((screen, seat) => play(screen, seat === 0));
    sleep(Math.random() * WARM_UP_MS).then(() => host.must({ type: "start" }));
  }
  await sleep(WARM_UP_MS);
  measuring = true;
  await sleep(MEASURED_MS);
  return {
    answers: acks.length,
    refused,
    ack_median_ms: percentile(acks, 0.5),
    ack_p99_ms: percentile(acks, 0.99),
    timer_median_ms: percentile(timers, 0.5),
    timer_p99_ms: percentile(timers, 0.99),
  };
});
