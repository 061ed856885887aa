// Package sandbox runs a scene.
//
//   - To run: [New], then [World.Step] once a tick. [World.Events] says what happened.
//   - To change a run: [World.Apply], between ticks. Nothing else changes one.
//   - To look: [World.Frame], which is all that drawing and inspecting need.
//   - To save and compare: [World.Hash], [World.AppendSnapshot], [World.Restore] and [Compare].
//
// A World has the objects, the commands, the snapshots and the order of a tick.
// What agents sense and decide is package agent's, and a World is one of its hosts.
//
// One tick is 1/60 s: commands, motion, footsteps, sensors that are due,
// recollection, threat and alert, leash, party, behaviour, attacks, and the
// rules that the tick's events fire. What behaviour orders, the next tick's
// motion carries out.
//
// The same scene and commands give the same hashes on any CPU and with any
// number of workers.
package sandbox
