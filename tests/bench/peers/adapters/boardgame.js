import { io } from "socket.io-client";
import { HOST, inBatches } from "../duel.js";

export async function open(port, id, size, onMove) {
  let round = 0;
  const sync = (socket, i) =>
    new Promise((resolve) => {
      socket
        .once("sync", () => resolve(socket))
        .emit("sync", `${id}-${round}`, i < 2 ? `${i}` : null, undefined, 2);
    });
  const sockets = await inBatches(size, 50, (i) =>
    sync(
      io(`ws://${HOST}:${port}/duel`, { transports: ["websocket"], forceNew: true, reconnection: false }).on(
        "update",
        (_, state) => onMove(i, state._stateID),
      ),
      i,
    ),
  );
  return {
    move(seat, seq) {
      const action = { type: "MAKE_MOVE", payload: { type: "attack", args: [], playerID: `${seat}` } };
      sockets[seat].emit("update", action, seq, `${id}-${round}`, `${seat}`);
    },
    rematch() {
      round++;
      return Promise.all(sockets.map(sync));
    },
    close() {
      for (const socket of sockets) socket.close();
    },
  };
}
