// Package link attaches a running game to Sightline. It needs only the standard library.
//
//	client := link.Dial(link.Options{Greeting: link.Greeting{Game: "Castle", UnitsPerMetre: 32}})
//	defer client.Close()
//
// Then, on each frame:
//
//	for _, change := range client.Changes() {
//		if change.Path == "sensors.eyes.range" {
//			guards[change.Object].Range = change.Number()
//		}
//	}
//	if !client.Paused() {
//		update()
//	}
//	client.Pose("gus", gus.X, gus.Y, gus.Facing, link.Text("tier", gus.Tier))
//	client.State("door", link.Bool("open", door.Open))
//	client.EndFrame(seconds)
//
// No call waits for the network, and a game runs the same when nobody listens. docs/link.md gives the protocol and
// every field. The other end is the package listener.
package link

import (
	"cmp"
	"encoding/json"
	"strings"
	"unicode"
)

// Version is that of the protocol.
const Version = 1

// DefaultPort is where Sightline listens unless it is told otherwise.
const DefaultPort = 7447

// Greeting says what a game is and how it measures. The zero value is metres and degrees, with Y up.
type Greeting struct {
	Game          string  `json:"game,omitempty"`
	Level         string  `json:"level,omitempty"`
	UnitsPerMetre float64 `json:"units_per_metre,omitempty"`
	YDown         bool    `json:"y_down,omitempty"`      // Y grows downward, and angles run clockwise
	Angles        string  `json:"angles,omitempty"`      // deg or rad
	ConeAngles    string  `json:"cone_angles,omitempty"` // full, or half to be sent half_fov in place of fov
	Token         string  `json:"token,omitempty"`       // for a listener that is not on loopback
	View          string  `json:"view,omitempty"`        // side, for a game that is seen from the side
	Gravity       float64 `json:"gravity,omitempty"`     // in a side view, in the game's units a second each second
	// Scene is the level as a scene file in JSON, always in metres and degrees with Y up.
	Scene json.RawMessage `json:"scene,omitempty"`
}

// Title returns the game's name and its level's, on one line.
func (g Greeting) Title() string {
	title := cmp.Or(g.Game, "A game")
	if g.Level != "" {
		title += ": " + g.Level
	}
	return strings.Join(strings.FieldsFunc(title, unicode.IsControl), " ")
}

// line returns the greeting as it is sent.
func (g Greeting) line() ([]byte, error) {
	text, err := json.Marshal(struct {
		Version int `json:"sightline_link"`
		Greeting
	}{Version, g})
	return append(text, '\n'), err
}
