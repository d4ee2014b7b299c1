// usage: node endure.mjs PORT ROOMS PER_ROOM TARGET
// Plays Black Donka to TARGET on a Kozyr server on loopback, fifty tables at a time.
// After PER_ROOM matches a table's people leave, and new guests open a new room.
import { kozyr } from './clients.mjs';

const [port, allRooms, perRoom, target] = process.argv.slice(2).map(Number);
let rooms = allRooms;

function evening(done, fail) {
  let left = perRoom;
  const onEnd = () => {
    if (--left === 0) done();
    return left > 0;
  };
  kozyr(port, (_seat, _seq, move) => move?.(), { options: { target }, onEnd }).catch(fail);
}

async function table() {
  while (rooms-- > 0) await new Promise(evening);
}

await Promise.all(Array.from({ length: 50 }, table));
