// In memory: nothing is stored.
import { createRequire } from 'node:module';
import { deal, play } from './game.mjs';

const require = createRequire(import.meta.url);
const { Server } = require('boardgame.io/server');
const { INVALID_MOVE } = require('boardgame.io/core');

const game = {
  name: 'tricks',
  disableUndo: true, // the undo stack would carry every hand to every seat
  setup: () => ({ hands: deal(), trick: [], won: [0, 0, 0, 0], turn: 0, seq: 0 }),
  playerView: ({ G: { hands, ...open }, playerID }) => ({ ...open, hand: hands[playerID] }),
  moves: {
    play: {
      client: false,
      move: ({ G, playerID }, card) => (play(G, G.hands, Number(playerID), card) ? undefined : INVALID_MOVE),
    },
  },
  turn: { maxMoves: 1, order: { first: () => 0, next: ({ G }) => G.turn } },
};

// The port value goes straight to net's listen(), so an object binds loopback only.
await Server({ games: [game], origins: [] }).run({ port: { host: '127.0.0.1', port: Number(process.argv[2]) } });
console.log('READY');
