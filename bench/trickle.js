// 200 players answer over 15 s. Prints the bytes of the frames that one phone gets for the question.
// Usage: node trickle.js PORT
const { fillRoom, percentile, run, sleep } = require("./client");

const [PLAYERS, SPREAD_MS] = [200, 15_000];

async function bytesOverAQuestion(preset) {
  const { host, players } = await fillRoom(PLAYERS, { preset, seconds: 60 });
  await Promise.all(players.map((screen) => screen.until((game) => game.board.length > 0)));
  const bytes = players.map(() => 0);
  players.forEach((screen, seat) => screen.socket.on("message", (data) => (bytes[seat] += data.length)));
  await host.must({ type: "start" });
  const play = async (screen, seat) => {
    await screen.reach("question");
    await sleep((SPREAD_MS * seat) / PLAYERS);
    await screen.answer(seat % 4);
    await screen.reach("reveal");
  };
  await Promise.all(players.map(play));
  return { median: percentile(bytes, 0.5), most: Math.max(...bytes) };
}

run(async () => ({ hosted: await bytesOverAQuestion("hosted"), classic: await bytesOverAQuestion("classic") }));
