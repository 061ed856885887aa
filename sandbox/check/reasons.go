package check

import (
	"context"
	"fmt"
	"math"
	"strings"

	"sightline/ai/alert"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/sandbox"
	"sightline/sandbox/explain"
	"sightline/scenes"
)

// reasons explains the frame on which a claim failed or came nearest.
func reasons(ctx context.Context, e *explain.Explainer, f sandbox.Frame, c claim, target string) ([]string, error) {
	o, ok := f.Find(c.Object)
	if !ok || !o.Spec.IsAgent() {
		return nil, nil
	}
	if _, ok := f.Find(target); target != "" && !ok {
		return []string{fmt.Sprintf("%s has not been spawned by %s", target, figure.Time(f.Tick()))}, nil
	}
	name := c.Sensor
	if writer := c.writer(o); writer != nil {
		name = writer.Name
	}
	x, err := e.Explain(ctx, c.Object, target, f.Tick())
	if err != nil {
		return nil, err
	}
	why := stepReasons(x, c)
	if c.NeverEvent != nil && len(why) > 0 {
		return why, nil
	}
	if c.Targets != "" && x.Choice != nil {
		why = append(why, x.Choice.Sentence)
		for _, line := range x.Choice.Lines() {
			why = append(why, "  "+line)
		}
		if x.Choice.Knows(c.Targets) {
			return why, nil
		}
	}
	if x.Evidence != nil && c.target() == "" {
		why = append(why, x.Evidence.Sentence)
	}
	for i, s := range x.Sensors {
		relevant := i == 0 || s.Detected || c.Detects != ""
		if c.NeverExceeds != nil {
			relevant = s.Detected
		}
		if s.Name == name || (name == "" && relevant) {
			why = append(why, sensorReasons(s, c.helpedByFlipping(o, s))...)
		}
	}
	if c.Reaches != nil {
		why = append(why, shortfall(o, *c.Reaches)...)
	}
	if c.target() == "" && (o.Alert.Tier > alert.Unaware || len(x.Chain.Links) > 0) {
		why = append(why, x.Chain.Sentence)
		for _, line := range x.Chain.Lines() {
			why = append(why, "  "+line)
		}
	}
	return why, nil
}

// writer returns the sensor that writes a claim's key, or nil if none is known to.
func (c claim) writer(o sandbox.Object) *sensor.Config {
	if o.Spec.Rig == nil {
		return nil
	}
	if slot, ok := o.Spec.Rig.Keys.Index(c.Key); ok && o.Senses.Board[slot].Writer > 0 {
		return o.Spec.Rig.Sensors[o.Senses.Board[slot].Writer-1]
	}
	name, _, _ := strings.Cut(c.Key, ".")
	if i, ok := o.Spec.Rig.Index(name); ok {
		return o.Spec.Rig.Sensors[i]
	}
	return nil
}

// helpedByFlipping reports whether the opposite result from a sensor would bring
// a failed claim nearer to passing. It is false where the two are unrelated.
func (c claim) helpedByFlipping(o sandbox.Object, s explain.Sensor) bool {
	switch {
	case c.Detects != "", c.Targets != "":
		return !s.Detected
	case c.Reaches != nil:
		i, ok := o.Spec.Rig.Index(s.Name)
		return !s.Detected && ok && o.Spec.Rig.Sensors[i].Alerts != nil
	case c.NeverDetects != "", c.NeverExceeds != nil:
		return s.Detected
	case c.Event != nil && *c.Event == scenes.Lost:
		return s.Detected
	case c.Event != nil:
		return !s.Detected && (*c.Event == scenes.Detected || *c.Event == scenes.Heard || *c.Event == scenes.AlertChanged)
	case c.Equals.Form == setting.IsBool:
		// A flag such as probe.obstructed does not follow detection.
		_, output, unwired := strings.Cut(c.Key, ".")
		return s.Detected != c.Equals.Bool && (!unwired || output == "found")
	}
	return !s.Detected // a key has no value until something is detected
}

// sensorReasons words a sensor's result and, if advise is set, the changes that turn it.
func sensorReasons(s explain.Sensor, advise bool) []string {
	why := []string{s.Sentence}
	var alone, together []string
	for _, g := range s.Gates {
		for _, flip := range g.Flips {
			if flip.Enough {
				alone = append(alone, flip.String())
			}
		}
	}
	for _, flip := range s.Together {
		together = append(together, flip.String())
	}
	if advise && len(alone) > 0 {
		why = append(why, "  it flips with "+strings.Join(alone, " or "))
	} else if advise && len(together) > 0 {
		why = append(why, "  it flips with "+strings.Join(together, " and "))
	}
	for _, note := range []string{s.Alert, s.Doubt} {
		if note != "" {
			why = append(why, "  "+note)
		}
	}
	return why
}

// shortfall says which setting kept an agent that perceived an enemy below a tier, if one did.
func shortfall(o sandbox.Object, tier alert.Tier) []string {
	last, sensors := o.Alert.Last, o.Spec.Rig.Sensors
	if o.Alert.Awareness <= 0 || o.Alert.Tier >= tier || (last.Means != alert.Sensed && last.Means != alert.Heard) ||
		last.Sensor >= len(sensors) || sensors[last.Sensor].Alerts == nil {
		return nil
	}
	config := sensors[last.Sensor]
	feed := o.Spec.ID + ".sensors." + config.Name + ".alerts"
	text := fmt.Sprintf("%s takes an awareness of %s, and ", tier, figure.Number(tier.Threshold()))
	switch {
	case config.Alerts.Cap < tier:
		text += fmt.Sprintf("%s stops at %s: try %s.cap=%s", config.Name, config.Alerts.Cap, feed, tier)
	case last.Means == alert.Heard || config.Alerts.Weight <= 0:
		text += fmt.Sprintf("%s adds too little: raise %s.weight", config.Name, feed)
	default:
		// Awareness rises in inverse proportion to the time to detect.
		now := o.Spec.Alert.TimeToDetect
		enough := max(0, math.Floor(now*o.Alert.Awareness/tier.Threshold()*100-1e-6)/100)
		text += fmt.Sprintf("it fills too slowly with a time_to_detect of %s s: try %s.alert.time_to_detect=%v", figure.Number(now), o.Spec.ID, enough)
	}
	return []string{text}
}
