// One function per server. Each seats four clients at a table, and calls see(seat, seq, move)
// whenever a seat's view changes. `move` is given only to the seat on turn, and plays a random card.
import { once } from 'node:events';
import WebSocket from 'ws';
import { pick } from './game.mjs';

async function post(url, body, headers) {
  const init = { method: 'POST', headers: { 'content-type': 'application/json', ...headers } };
  const reply = await fetch(url, { ...init, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(`${url}: ${await reply.text()}`);
  return reply.json();
}

const QUIET_MILLIS = 2000;
const ECHOES = 5;

// As a page does: a ping on arriving and after two quiet seconds, and an echo of the first pongs.
function heartbeat(socket) {
  const ping = () => socket.send('{"type":"ping"}');
  const timer = setTimeout(ping, QUIET_MILLIS);
  let pongs = 0;
  socket.once('close', () => clearTimeout(timer));
  return (type, text) => {
    timer.refresh();
    if (type === 'state') ping();
    if (type === 'pong' && pongs++ < ECHOES) socket.send(String(text));
  };
}

// Real Black Donka. `onEnd` says whether to play another match; if not, everyone leaves.
export async function kozyr(port, see, { options = {}, totals, onEnd = () => true } = {}) {
  const api = `http://127.0.0.1:${port}/api`;
  const sockets = [];
  let code;
  for (let seat = 0; seat < 4; seat++) {
    const { token } = await post(`${api}/guests`, { name: `Player ${seat}` });
    const headers = { authorization: `Bearer ${token}` };
    code ??= (await post(`${api}/rooms`, { game: 'black-donka', options, totals }, headers)).code;
    const socket = new WebSocket(`ws://127.0.0.1:${port}/ws/rooms/${code}`, { headers });
    const send = (frame) => socket.send(JSON.stringify(frame));
    const heard = heartbeat(socket);
    socket.on('message', (text) => {
      const { type, seq, legal, status, change, message } = JSON.parse(text);
      heard(type, text);
      if (type === 'error') throw new Error(message);
      if (type !== 'update') return;
      socket.emit(change);
      const move = () => send({ type: 'move', seq, move: legal[Math.floor(Math.random() * legal.length)] });
      see(seat, seq, legal.length ? move : null);
      if (status !== 'over' || seat > 0) return;
      if (onEnd()) send({ type: 'rematch' });
      else for (const one of sockets) one.close();
    });
    sockets.push(socket);
    await once(socket, 'message');
    if (seat === 0) continue;
    send({ type: 'sit', seat });
    await once(socket, 'sit');
  }
  sockets[0].send(JSON.stringify({ type: 'start' }));
  await Promise.all(sockets.map((socket) => once(socket, 'start')));
}

export async function boardgameio(port, see) {
  // The lobby API and socket.io messages of the stock client, without its
  // local reducer, so that the load process stays cheaper than the server.
  const { io } = await import('socket.io-client');
  const base = `http://127.0.0.1:${port}`;
  const { matchID } = await post(`${base}/games/tricks/create`, { numPlayers: 4 });
  for (let seat = 0; seat < 4; seat++) {
    const playerID = String(seat);
    const joining = { playerID, playerName: `p${seat}` };
    const { playerCredentials: credentials } = await post(`${base}/games/tricks/${matchID}/join`, joining);
    const socket = io(`${base}/tricks`, { transports: ['websocket'], forceNew: true, reconnection: false });
    const show = ({ G: { seq, turn, hand, trick }, _stateID }) => {
      const move = () => {
        const payload = { type: 'play', args: [pick(hand, trick)], playerID, credentials };
        socket.emit('update', { type: 'MAKE_MOVE', payload }, _stateID, matchID, playerID);
      };
      see(seat, seq, turn === seat ? move : null);
    };
    socket.on('update', (_, next) => show(next));
    socket.on('sync', (_, info) => show(info.state));
    await new Promise((resolve, reject) => {
      socket.once('matchData', resolve).once('connect_error', reject);
      socket.emit('sync', matchID, playerID, credentials, 4);
    });
  }
}

export async function colyseus(port, see) {
  const { Client } = await import('@colyseus/sdk');
  const client = new Client(`ws://127.0.0.1:${port}`);
  let id;
  for (let seat = 0; seat < 4; seat++) {
    const room = await (seat ? client.joinById(id, { seat }) : client.create('tricks', { seat }));
    id = room.roomId;
    room.reconnection.enabled = false;
    await new Promise((resolve) => {
      room.onStateChange(({ seq, turn, trick, seats }) => {
        const move = () => room.send('play', pick([...Buffer.from(seats[seat].hand)], trick));
        see(seat, seq, turn === seat ? move : null);
        resolve();
      });
    });
  }
}
