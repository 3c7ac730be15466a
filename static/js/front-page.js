import { drawList, find, write } from "./dom.js";
import { Socket } from "./socket.js";
import { fill, isolated, playerCount } from "./text.js";

/**
 * @typedef {object} Listing
 * @property {string} code
 * @property {string} title
 * @property {string} name
 * @property {string[]} facts
 * @property {string | null} host
 * @property {number} players
 * @property {boolean} underway
 * @property {boolean} accounts_only
 */

/** @param {Listing} room */
function details(room) {
  const parts = [
    room.name && room.title,
    ...room.facts,
    room.host && fill(gettext("Hosted by %(name)s"), { name: isolated(room.host) }),
    playerCount(room.players),
    room.underway ? gettext("playing") : gettext("waiting"),
    room.accounts_only && gettext("accounts only"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Listing[]} rooms */
function drawRooms(rooms) {
  find("#no-public-rooms").hidden = rooms.length > 0;
  drawList(
    find("#public-rooms"),
    rooms,
    "#listing",
    (room) => room.code,
    (item, room) => {
      find("a", item).setAttribute("href", `/r/${room.code}`);
      write(find("[data-title]", item), room.name || room.title);
      write(find("[data-details]", item), details(room));
      write(find(".code", item), room.code);
    },
  );
}

if (document.querySelector("#public-rooms"))
  new Socket("/ws/rooms/", { frame: (frame) => frame.type === "rooms" && drawRooms(frame.rooms) });
