// Patches go out after every move. Nothing is stored.
import { Room, Server } from '@colyseus/core';
import { schema, StateView, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { deal, play } from './game.mjs';

// A hand travels as one character per card: as a spliced array under view(),
// the client's copy drifted from the server's within a few hundred moves.
const Seat = schema({ hand: t.string().view() }, 'Seat');
const State = schema(
  { seats: t.array(Seat), trick: t.array('uint8'), won: t.array('uint32'), turn: t.uint8(), seq: t.uint32() },
  'State',
);

class Tricks extends Room {
  maxClients = 4;

  onCreate() {
    const state = new State();
    state.turn = 0;
    state.seq = 0;
    state.won.push(0, 0, 0, 0);
    const hands = deal();
    hands.forEach(() => state.seats.push(new Seat()));
    const publish = () => hands.forEach((cards, s) => (state.seats[s].hand = String.fromCharCode(...cards)));
    publish();
    this.state = state;
    this.patchRate = 1000; // null would start a 60 Hz clock in every room
    this.onMessage('play', (client, card) => {
      if (!play(state, hands, client.userData, card)) return;
      publish();
      this.broadcastPatch();
    });
  }

  onJoin(client, { seat }) {
    client.userData = seat;
    client.view = new StateView();
    client.view.add(this.state.seats[seat]);
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define('tricks', Tricks);
await server.listen(Number(process.argv[2]), '127.0.0.1');
console.log('READY');
