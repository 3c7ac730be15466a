// The front page's chat, and who is online.

import { drawList, find, write } from "../dom.js";
import { Socket } from "../socket.js";
import { fill, number } from "../text.js";
import { Chat } from "./chat.js";

/** @import { Online } from "./frames.js" */

/** @param {Online} online */
function drawOnline({ count, names, in_rooms }) {
  const here = ngettext("%(count)s person here", "%(count)s people here", count);
  const playing = ngettext("%(count)s in a room", "%(count)s in rooms", in_rooms);
  const counts = [fill(here, { count: number(count) }), fill(playing, { count: number(in_rooms) })];
  find("#online").hidden = false;
  write(find("#online-count"), counts.join(" · "));
  drawList(
    find("#online-names"),
    names,
    "#online-name",
    (_name, index) => index,
    (item, name) => write(find("bdi", item), name),
  );
}

// Only someone with a name has it.
if (document.querySelector("#chat")) {
  /** @type {Chat} */
  const chat = new Chat((command) => socket.send(command), null);
  chat.seat("staff" in find("#online").dataset, null);
  const socket = new Socket("/ws/chat/", {
    frame: (frame) => (frame.type === "online" ? drawOnline(frame) : chat.read(frame)),
    ended: () => (find("#online").hidden = find("#chat").hidden = true),
  });
}
