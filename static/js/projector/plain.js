// For a game that draws nothing of its own on the big screen.

import { playerCount } from "../text.js";
import { Projector } from "./projector.js";

new Projector(({ room }) => ({ headline: playerCount(room.players), waiting: true }));
