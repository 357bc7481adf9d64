import { Client } from "@colyseus/sdk";
import { HOST, inBatches } from "../duel.js";

export async function open(port, _id, size, onMove) {
  const client = new Client(`http://${HOST}:${port}`);
  const onFresh = [];
  const fresh = (i) =>
    new Promise((resolve) => {
      onFresh[i] = resolve;
    });
  async function watch(room, i) {
    room.reconnection.enabled = false;
    room.onStateChange(({ seq }) => (seq ? onMove(i, seq) : onFresh[i]()));
    await fresh(i);
    return room;
  }
  const first = await watch(await client.create("duel", { seat: 0 }), 0);
  const rooms = [
    first,
    ...(await inBatches(size - 1, 50, async (i) =>
      watch(await client.joinById(first.roomId, { seat: i + 1 }), i + 1),
    )),
  ];
  return {
    move: (seat, seq) => rooms[seat].send("attack", { seq }),
    // A new room would need new connections, so the next battle reuses this one.
    rematch() {
      first.send("rematch");
      return Promise.all(rooms.map((_, i) => fresh(i)));
    },
    close: () => Promise.all(rooms.map((r) => r.leave())),
  };
}
