import { Server } from "boardgame.io/dist/cjs/server.js";
import { FIGHTER, HOST, MOVES } from "../duel.js";

const duel = {
  name: "duel",
  disableUndo: true,
  setup: () => ({ fighters: [{ ...FIGHTER }, { ...FIGHTER }], dice: [0, 0], moves: 0 }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    attack({ G, playerID, random }) {
      G.dice = random.D6(2);
      G.fighters[1 - playerID].hp -= G.dice[0] + G.dice[1];
      G.moves++;
    },
  },
  endIf: ({ G }) => G.moves >= MOVES || undefined,
};

// run() has no host option and binds every interface, but hands `port` to listen() as it is.
await Server({ games: [duel], origins: [] }).run({ port: { host: HOST, port: +process.argv[2] } });
console.log("ready");
