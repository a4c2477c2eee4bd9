// proxy PORT TARGET_PORT [ROUND_TRIP_MS]: a TCP proxy on loopback. Lines on its standard input are orders:
//   cut     resets every open connection
//   stall   passes nothing more on, in either direction, on open and new connections alike
// It prints a line when it listens and after each order, and ends with its input.
'use strict';

const net = require('node:net');
const { createInterface } = require('node:readline');

const [port, targetPort, roundTripMs = 0] = process.argv.slice(2).map(Number);
const sockets = new Set();
let isStalled = false;

function later(action) {
  const unlessStalled = () => isStalled || action();
  if (roundTripMs > 0) setTimeout(unlessStalled, roundTripMs / 2);
  else unlessStalled();
}

function forward(from, to) {
  sockets.add(from);
  from.on('data', (chunk) => later(() => to.write(chunk)));
  from.on('error', () => {});
  from.on('close', () => {
    sockets.delete(from);
    later(() => to.end());
  });
}

const server = net.createServer({ noDelay: true }, (client) => {
  const upstream = net.connect({ host: client.localAddress, port: targetPort, noDelay: true });
  forward(client, upstream);
  forward(upstream, client);
});
server.listen(port, '127.0.0.1', () => console.log('listening'));

createInterface({ input: process.stdin })
  .on('line', (order) => {
    if (order === 'stall') isStalled = true;
    if (order === 'cut') for (const socket of sockets) socket.resetAndDestroy();
    console.log(order);
  })
  .on('close', () => process.exit());
