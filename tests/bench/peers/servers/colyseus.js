import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { FIGHTER, HOST, MOVES } from "../duel.js";

const numbers = (keys) => Object.fromEntries(keys.map((k) => [k, t.number()]));
const Fighter = schema(numbers(Object.keys(FIGHTER)), "Fighter");
const State = schema({ fighters: t.array(Fighter), ...numbers(["seq", "turn", "d1", "d2"]) }, "State");
const d6 = () => 1 + Math.floor(Math.random() * 6);

class Duel extends Room {
  onCreate() {
    this.patchRate = 60_000; // Patches go at once instead. Null would start a 16 ms timer for each room.
    const s = new State();
    s.fighters.push(new Fighter(), new Fighter());
    const reset = () => {
      for (const fighter of s.fighters) Object.assign(fighter, FIGHTER);
      Object.assign(s, { seq: 0, turn: 0, d1: 0, d2: 0 });
    };
    reset();
    this.state = s;
    this.onMessage("attack", (client, { seq }) => {
      if (client.userData !== s.turn || seq !== s.seq || seq >= MOVES) return;
      s.d1 = d6();
      s.d2 = d6();
      s.turn = 1 - s.turn;
      s.fighters[s.turn].hp -= s.d1 + s.d2;
      s.seq++;
      this.broadcastPatch();
    });
    this.onMessage("rematch", () => {
      reset();
      this.broadcastPatch();
    });
  }

  onJoin(client, { seat }) {
    client.userData = seat;
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false, gracefullyShutdown: false });
server.define("duel", Duel);
await server.listen(+process.argv[2], HOST);
console.log("ready");
