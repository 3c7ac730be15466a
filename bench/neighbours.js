// How long a small room waits for its acknowledgements while the same process bears a load.
// Usage: node neighbours.js PORT
const { during, fillRoom, inParallel, post, run, sleep } = require("./client");

const [CROWD, TRICKLE_MS, LOGINS] = [1_000, 20_000, 200];
const HOSTED = { preset: "hosted", questions: 50, seconds: null };

async function trickle({ host, players }) {
  await host.must({ type: "start" });
  const answer = async (screen) => {
    await screen.reach("question");
    await sleep(Math.random() * TRICKLE_MS);
    await screen.answer();
  };
  await Promise.all(players.map(answer));
}

async function reconnect({ players }) {
  for (const screen of players) screen.socket.terminate();
  await Promise.all(players.map((screen) => screen.connect()));
}

run(async () => {
  const account = { username: "someone", password: "correct horse battery" };
  await post("/_allauth/app/v1/auth/signup", { ...account, email: "someone@example.com" });
  const logIn = () => inParallel(LOGINS, LOGINS, () => post("/_allauth/app/v1/auth/login", account));
  const crowd = await fillRoom(CROWD, HOSTED);
  const small = await fillRoom(4, HOSTED);
  await small.host.must({ type: "start" });
  await small.players[0].reach("question");
  return {
    quiet: await during(() => sleep(5_000), small),
    trickle: await during(() => trickle(crowd), small),
    reconnect: await during(() => reconnect(crowd), small),
    logins: await during(logIn, small),
  };
});
