// A crowd plays a quiz whose questions take turns to have a picture, which every phone fetches at
// once. All answer a second after they see the question. Times are from the host's command.
// Usage: node picture.js PORT PLAYERS TOKEN QUIZ
const { fork } = require("node:child_process");
const { Screen, guest, inParallel, openRoom, percentile, run, sleep } = require("./client");

const [port, players, token, quiz] = process.argv.slice(2);
const [QUESTIONS, THINKING_MS] = [6, 1_000];

// A process of its own, since one phone's download does not hold up another's reading of a frame.
const downloader = fork(`${__dirname}/downloader.js`, [port]);
const downloads = [];
downloader.on("message", (id) => downloads[id]());
const download = (path) => new Promise((resolve) => downloader.send({ path, id: downloads.push(resolve) - 1 }));

run(async () => {
  const code = await openRoom(token, { preset: "hosted", quiz: Number(quiz), seconds: 120 });
  const host = await new Screen(code, token).connect();
  const screens = await inParallel(Number(players), 25, async (n) => new Screen(code, await guest(`player${n}`)).join());
  const results = { plain: [], picture: [] };
  for (let number = 0; number < QUESTIONS; number++) {
    await sleep(1_000);
    const [start, times] = [performance.now(), { question_ms: 0, picture_ms: 0, slowest_ack_ms: 0 }];
    const play = async (screen) => {
      const { picture } = (await screen.reach("question")).game.question;
      times.question_ms = performance.now() - start;
      const fetched = picture && download(`/api/v1/rooms/${code}/pictures/${picture.id}`);
      const loaded = fetched?.then(() => (times.picture_ms = performance.now() - start));
      await sleep(THINKING_MS);
      const took = await screen.answer();
      times.slowest_ack_ms = Math.max(times.slowest_ack_ms, took);
      await Promise.all([loaded, screen.reach("reveal")]);
    };
    const playing = Promise.all(screens.map(play));
    await (number ? host.advance() : host.must({ type: "start" }));
    await playing;
    await host.reach("reveal");
    results[times.picture_ms ? "picture" : "plain"].push(times);
  }
  const medians = (rows) => Object.fromEntries(Object.keys(rows[0]).map((key) => [key, percentile(rows.map((row) => row[key]), 0.5)]));
  return { plain: medians(results.plain), picture: medians(results.picture) };
});
