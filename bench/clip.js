// A class plays, and during every other question twenty viewers download its clip as fast as they can.
// Usage: node clip.js PORT TOKEN QUIZ
const { fork } = require("node:child_process");
const { Screen, guest, inParallel, openRoom, percentile, run, sleep } = require("./client");

const [port, token, quiz] = process.argv.slice(2);
const [PLAYERS, VIEWERS, QUESTIONS, BETWEEN_ANSWERS_MS] = [40, 20, 6, 30];

const downloader = fork(`${__dirname}/downloader.js`, [port]);
const downloads = [];
downloader.on("message", (id) => downloads[id]());
const download = (path) => new Promise((resolve) => downloader.send({ path, id: downloads.push(resolve) - 1 }));

run(async () => {
  const code = await openRoom(token, { preset: "hosted", quiz: Number(quiz), seconds: 120, read_aloud: true });
  const host = await new Screen(code, token).connect();
  const screens = await inParallel(PLAYERS, 25, async (n) => new Screen(code, await guest(`player${n}`)).join());
  await host.must({ type: "start" });
  const path = `/api/v1/rooms/${code}/clips/${(await host.reach("reading")).game.question.clip.id}`;
  const [quiet, viewed, took] = [[], [], []];
  for (let number = 0; number < QUESTIONS; number++) {
    await host.advance();
    const start = performance.now();
    const viewing = Promise.all(Array.from({ length: number % 2 ? VIEWERS : 0 }, () => download(path)));
    const answer = async (screen, n) => {
      await Promise.all([screen.reach("question"), sleep(n * BETWEEN_ANSWERS_MS)]);
      (number % 2 ? viewed : quiet).push(await screen.answer());
    };
    await Promise.all([viewing, ...screens.map(answer)]);
    if (number % 2) took.push(performance.now() - start);
    await (await host.reach("reveal")).advance();
  }
  const acks = (times) => ({ median_ms: percentile(times, 0.5), p99_ms: percentile(times, 0.99) });
  return { quiet: acks(quiet), viewed: acks(viewed), downloads_ms: percentile(took, 0.5) };
});
