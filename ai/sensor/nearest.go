package sensor

import (
	"slices"

	"sightline/ai"
	"sightline/physics2d/geom"
)

// The outputs that most built-in kinds share.
var (
	outFound    = NewWriter[bool]("found", "Whether anything is detected.")
	outTarget   = NewWriter[ai.Entity]("target", "The nearest object detected.")
	outPosition = NewWriter[geom.Vec]("position", "Where the nearest detection is, or last was.")
	outDistance = NewWriter[float64]("distance", "How far the nearest detection is, or last was, in metres.")
)

func nearestOutputs(more ...Output) []Output {
	return append([]Output{outFound.Output, outTarget.Output, outPosition.Output, outDistance.Output}, more...)
}

// writeNearest writes the shared outputs, and a kind's own through more, for
// every signal from the farthest in. A plain key is left with the nearest, and
// a temporal key remembers them all.
func writeNearest(p *Pulse, more func(*Pulse, Signal)) {
	if p.preview {
		return
	}
	signals := p.Signals()
	if len(signals) == 0 {
		outFound.Reset(p)
		outTarget.Reset(p)
		return
	}
	if len(p.agent.Rig.Temporal) == 0 {
		signals = signals[:1]
	}
	for _, s := range slices.Backward(signals) {
		outFound.WriteAbout(p, s, true)
		outTarget.WriteAbout(p, s, s.Entity)
		outPosition.WriteAbout(p, s, s.Point)
		outDistance.WriteAbout(p, s, s.Distance)
		if more != nil {
			more(p, s)
		}
	}
}
