// usage: node endure.mjs PORT MATCHES TARGET
// Plays so many matches of Black Donka to TARGET on a Kozyr server on loopback, fifty tables at a time.
// After ten matches a table's people leave, and new guests open a new room.
import { kozyr } from './clients.mjs';

const [port, matches, target] = process.argv.slice(2).map(Number);
const PER_ROOM = 10;
let rooms = matches / PER_ROOM;

function evening(done, fail) {
  let left = PER_ROOM;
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
