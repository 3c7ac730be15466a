// Fetches each path that a benchmark sends it, on a new connection, and says when that is done.
const http = require("node:http");

const options = { host: "127.0.0.1", port: process.argv[2], agent: false, headers: { "accept-encoding": "gzip" } };

process.on("message", ({ path, id }) =>
  http.get({ ...options, path }, (reply) => {
    if (reply.statusCode !== 200) throw new Error(`${path}: ${reply.statusCode}`);
    reply.resume().on("end", () => process.send(id));
  }),
);
