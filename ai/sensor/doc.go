// Package sensor is how agents perceive: the contract that every kind of sensor
// meets, the built-in kinds, and the controller that pulses them.
//
//   - To write a kind: fill in a [Definition] and pass it to [Register]. Its
//     Update is given a [Pulse] to query the world and report through.
//   - To give an agent sensors: configure each with [Definition.Configure] or
//     [Kind.Configure], and join them with [NewRig].
//   - To run them: call [Controller.Update] each tick with a [World].
//   - To ask what a sensor would find, and why: [Controller.Preview].
//   - To run them on a game's own physics: [Physics], [NewSpace].
//   - To ask where they reach: [Controller.AppendRegions].
//   - To draw them: [Controller.Draw].
//
// Sensors read a frozen world and write only to their own agent's [State], so
// agents can sense in parallel, with one Controller for each goroutine.
package sensor
