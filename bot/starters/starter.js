// A bot to start from. Try it with: parlor-arena check rps starter.js
const BEATS = { rock: "paper", paper: "scissors", scissors: "rock" };

// Math.random takes no seed. With these dice a match can be played again just as it was.
let dice = 1;
function roll(sides) {
  dice = (dice * 48271) % 2147483647;
  return dice % sides;
}

// Returns one of `legal`. Put your own ideas here.
function choose({ game, legal, view }) {
  if (game === "rps" && view.last) {
    return BEATS[view.last.theirs]; // guess that the opponent plays the same again
  }
  if (game === "reverse") {
    // Bring the largest misplaced number to the front, and from there to its place.
    const largest = Math.max(...view.list.filter((number, index) => number !== index + 1));
    return String(view.list[0] === largest ? largest : view.list.indexOf(largest) + 1);
  }
  return legal[roll(legal.length)];
}

// One line of JSON comes whenever it is our move, until the match ends.
import("node:readline").then(({ createInterface }) => {
  createInterface({ input: process.stdin }).on("line", (line) => {
    const question = JSON.parse(line);
    if (question.turn === 1) {
      dice = question.seed || 1;
      console.error("Playing", question.game); // stderr is our log
    }
    console.log(choose(question)); // only the move goes to stdout
  });
});
