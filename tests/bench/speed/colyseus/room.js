// Rock-paper-scissors as a minimal Colyseus room: no state, no clocks, no store.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

const beats = { rock: "scissors", paper: "rock", scissors: "paper" };

class Rps extends Room {
  maxClients = 2;
  patchRate = null;
  moves = [null, null];
  points = [0, 0];

  onCreate() {
    this.onMessage("move", (client, move) => {
      const seat = this.clients.indexOf(client);
      if (move in beats && !this.moves[seat]) this.moves[seat] = move;
      if (this.moves[0] && this.moves[1]) this.reveal();
    });
  }

  reveal() {
    for (const seat of [0, 1]) {
      const mine = this.moves[seat];
      const theirs = this.moves[1 - seat];
      this.points[seat] += mine === theirs ? 0.5 : Number(beats[mine] === theirs);
      this.clients[seat].send("reveal", { mine, theirs, points: this.points[seat] });
    }
    this.moves = [null, null];
  }
}

const transport = new WebSocketTransport({ pingInterval: 0 });
const server = new Server({ transport, greet: false });
server.define("rps", Rps);
await server.listen(0, "127.0.0.1");
console.log(`listening on 127.0.0.1:${transport.server.address().port}`);
