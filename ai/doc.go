// Package ai holds what every AI system shares: the clock and the identity of
// an object. The systems are in the packages below it, and a game can use any
// of them with physics2d and nothing else of Sightline.
//
//   - To run whole agents in a game: agent, which joins all the rest.
//   - To sense, or to write a sensor: sensor, with blackboard and gizmo.
//   - To remember: recollection.
//   - To hide: stealth.
//   - To react: faction, evidence, alert, threat and behavior.
//   - To move: nav, leash and party.
//   - To declare a tunable value: setting.
//
// Each system has a Settings struct, which a designer tunes, and a state of
// plain data, whose zero value is ready to use. Time is counted in ticks.
package ai
