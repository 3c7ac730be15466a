import { find } from "../dom.js";
import { Marking } from "../questions/marking.js";
import { post } from "./api.js";

const address = find("#review").dataset.address ?? "";

new Marking(address, {
  async ask(ruling) {
    const sent = await post(`${address}/marks`, ruling);
    const message = sent?.reply.message ?? gettext("The site could not be reached. Try again.");
    return { type: sent?.ok ? "ack" : "error", message };
  },
});
// The page behind it shows marks too.
find("#marking").addEventListener("close", () => location.reload());
