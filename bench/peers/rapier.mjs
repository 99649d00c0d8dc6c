// The pyramid of ../physics.go in Rapier's deterministic build, with its default solver.
// Usage: node rapier.mjs ROWS STEPS. Prints the four numbers of a pyramidResult.
import RAPIER from "@dimforge/rapier2d-deterministic-compat";

await RAPIER.init();
const [rows, steps] = process.argv.slice(2).map(Number);
const world = new RAPIER.World({ x: 0, y: -10 });
world.timestep = 1 / 60;
world.createCollider(RAPIER.ColliderDesc.cuboid(1000, 5).setTranslation(0, -5).setFriction(0.6));

/** @type {RAPIER.RigidBody[]} */
const boxes = [];
for (let row = 0; row < rows; row++) {
  for (let i = 0; i < rows - row; i++) {
    const def = RAPIER.RigidBodyDesc.dynamic().setTranslation(i - (rows - row - 1) / 2, row + 0.5).setCanSleep(false);
    boxes.push(world.createRigidBody(def));
    world.createCollider(RAPIER.ColliderDesc.cuboid(0.5, 0.5).setFriction(0.6), boxes.at(-1));
  }
}

/** @returns {number} */
function nanosecondsPerStep() {
  const start = performance.now();
  for (let step = 0; step < steps; step++) world.step();
  return ((performance.now() - start) * 1e6) / steps;
}

nanosecondsPerStep();
const standing = nanosecondsPerStep();
const end = boxes.at(-1).translation();
for (const box of boxes) {
  const { x, y } = box.translation();
  if (y < 5) box.setLinvel({ x, y: 0 }, true);
}
console.log([standing, nanosecondsPerStep(), end.x, end.y].join(" "));
