// Learners each start an assignment and answer some questions, all in one minute, beside a live room.
// Usage: node homework.js PORT LEARNERS
const { during, fillRoom, inParallel, percentile, post, run, sleep } = require("./client");

const LEARNERS = Number(process.argv[3]);
const [PACES, QUESTIONS, MINUTE_MS] = [[2, 5], 7, 60_000];

async function setHomework() {
  const account = { username: "teacher", password: "correct horse battery", email: "t@example.com" };
  const token = (await post("/_allauth/app/v1/auth/signup", account)).meta.access_token;
  const rows = Array.from({ length: QUESTIONS }, (_, n) => `Question ${n}?,a,b,c,d,1`);
  const text = ["Question,Answer 1,Answer 2,Answer 3,Answer 4,Correct", ...rows].join("\n");
  const quiz = await post("/api/v1/quizzes", { title: "Homework", text }, token);
  const members = Array.from({ length: LEARNERS }, (_, n) => `Learner ${n}`);
  const group = await post("/api/v1/groups", { name: "Year 7", members }, token);
  const { code } = await post("/api/v1/assignments", { quiz: quiz.id, group: group.id }, token);
  const logIn = async (n) => (await post("/api/v1/passes", group.members[n])).access_token;
  return { code, tokens: await inParallel(LEARNERS, 4, logIn) };
}

async function work(code, token, answers, replies) {
  const began = performance.now();
  const moments = Array.from({ length: answers + 1 }, () => Math.random() * MINUTE_MS);
  let at;
  for (const moment of moments.sort((a, b) => a - b)) {
    await sleep(began + moment - performance.now());
    const start = performance.now();
    const route = at ? `attempts/${at.attempt}/answers` : `assignments/${code}/attempts`;
    at = await post(`/api/v1/${route}`, { number: at?.question.number, choice: 0 }, token);
    replies.push(performance.now() - start);
  }
}

run(async () => {
  const { code, tokens } = await setHomework();
  const room = await fillRoom(4, { preset: "hosted", questions: 50, seconds: null });
  await room.host.must({ type: "start" });
  await room.players[0].until((game) => game.phase === "question");
  const figures = { room_alone: await during(() => sleep(5_000), room) };
  for (const answers of PACES) {
    const replies = [];
    const all = () => Promise.all(tokens.map((token) => work(code, token, answers, replies)));
    const beside = await during(all, room);
    const [median_ms, p99_ms] = [0.5, 0.99].map((share) => percentile(replies, share));
    figures[`${answers}_answers_each`] = { median_ms, p99_ms, room: beside };
  }
  return figures;
});
