// Package agent runs whole agents: sight, casts, hearing, memory, threat, alert, shouts, leash, party and
// behaviour. It knows nothing of scenes. It asks a [Host] about the world, and a game is as good a host as the
// sandbox is.
//
// A game needs only this:
//
//   - Get settings: [ReadExport], or [DefaultSettings].
//   - Make a [Squad] with [NewSquad], and [Squad.Add] an [Agent] for each character and wall.
//   - Each frame, call [Squad.Update], and move each body as its [Agent.Wish] says.
//   - Tell it what happens: [Squad.MakeNoise], [Squad.Hurt], [Squad.Radio], [Squad.Remove], [Squad.Respawn].
//   - Change a setting: [Squad.Tune].
//
// A host that owns the order of a tick calls its phases in place of Update: [Squad.Begin], [Squad.UpdateDoors], [Squad.Steer],
// [Squad.FindPaths],
// [Squad.Listen], [Squad.Perceive], [Squad.UpdateLeashes], [Squad.UpdateParties], [Squad.Decide], [Squad.Attack]
// and [Squad.End].
//
// Lengths are metres, angles are degrees anticlockwise, and Y is up. A Squad is for one goroutine at a time.
package agent
