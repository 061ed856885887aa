package analysis

import (
	"context"
	"fmt"
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/internal/figure"
	"sightline/sandbox"
	"sightline/sandbox/check"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// Outcome is how one run went. Times are seconds, and nil for never.
type Outcome struct {
	// FirstDetection is when a sensor that feeds an alert first reports an enemy.
	FirstDetection *float64 `json:"first_detection"`
	DetectedBy     string   `json:"detected_by,omitempty"` // AGENT.SENSOR
	HighestTier    string   `json:"highest_tier"`
	// When each tier, or one above it, is first reached.
	Suspicious *float64 `json:"suspicious"`
	Alert      *float64 `json:"alert"`
	Combat     *float64 `json:"combat"`

	Passed int      `json:"checks_passed"`
	Failed []string `json:"checks_failed"` // by name

	// Fell is when an agent that goes by its footing first walks off an edge.
	Fell *float64 `json:"fell,omitempty"`
	// Standing names such an agent that never sets off, in a run with no fall. Its probes or its speed keep it where it is.
	Standing string `json:"never_sets_off,omitempty"`
}

func (o *Outcome) times() [3]**float64 { return [...]**float64{&o.Suspicious, &o.Alert, &o.Combat} }

// Reached returns when a tier above unaware was first reached, or nil.
func (o *Outcome) Reached(tier alert.Tier) *float64 {
	return *o.times()[min(max(tier, alert.Suspicious), alert.Combat)-1]
}

// Tier returns the highest tier.
func (o *Outcome) Tier() alert.Tier {
	tier := alert.Combat
	for tier > alert.Unaware && o.Reached(tier) == nil {
		tier--
	}
	return tier
}

// Playing says how a sweep or a puzzle plays each run. The zero value is the usual.
type Playing struct {
	// Change comes before the settings that vary. Its time and pinning hold for them too.
	Change replay.Change
	// Agent, if set, is the only one whose detections and tiers count.
	Agent string
	// For is the seconds to play: 0 is the scene's duration or the recording's length.
	For   float64
	Trust bool // as for [replay.Options]

	Workers  int
	Progress Progress
}

// scene returns a source's scene with the common change and some more, and checks the rest.
func (p Playing) scene(source replay.Source, more changes) (*scenes.Scene, error) {
	scene, err := changed(source.Scene, slices.Concat(p.Change.Set, more))
	if err != nil {
		return nil, err
	}
	if !(p.For >= 0 && p.For <= 86400) {
		return nil, fmt.Errorf("the time to play must be from 0 to 86400 s, not %v", p.For)
	}
	if p.Agent != "" && !spawnedIn(source, p.Agent) {
		if agent, err := object(scene, p.Agent); err != nil {
			return nil, err
		} else if !agent.IsAgent() {
			return nil, fmt.Errorf("%s has no sensors, so it is no agent", p.Agent)
		}
	}
	return scene, nil
}

// spawnedIn reports whether an object is not there at a source's start, but may be spawned.
func spawnedIn(source replay.Source, id string) bool {
	if _, there := source.Scene.Index(id); there || source.Recording == nil {
		return source.Scene.MaySpawn(id)
	}
	end := source.Recording.NewPlayer()
	if end.Seek(source.Recording.Last()) != nil {
		return false
	}
	_, spawned := end.Frame().Find(id)
	return spawned || source.Scene.MaySpawn(id)
}

// change returns the common change with more settings.
func (p Playing) change(more changes) replay.Change {
	change := p.Change
	change.Set = slices.Concat(change.Set, more)
	return change
}

// play runs a source with more settings, on one goroutine. It plays at least
// up to the tick least.
func (p Playing) play(ctx context.Context, source replay.Source, more changes, least int) (Outcome, error) {
	scene, err := p.scene(source, more)
	if err != nil {
		return Outcome{}, err
	}
	last := replay.Source{Scene: scene, Recording: source.Recording}.Last()
	if p.For > 0 {
		last = source.First() + ai.Ticks(p.For)
	}
	o, checks := Outcome{Failed: []string{}}, check.NewEvaluator(scene.Checks(), last)
	last = max(last, least)
	if p.Change.At > max(last, checks.Last()) {
		return o, fmt.Errorf("the run ends at %s, before the change at %s", figure.Time(max(last, checks.Last())), figure.Time(p.Change.At))
	}
	var starts departures
	err = source.Play(ctx, p.change(more), max(last, checks.Last()), replay.Options{Workers: 1, Trust: p.Trust}, func(f sandbox.Frame, events []sandbox.Event) bool {
		undecided := checks.Observe(f, events)
		if f.Tick() <= last {
			o.observe(f, p.Agent)
			o.observeFalls(f, events, p.Agent)
			if scene.View == scenes.SideView && f.Tick() > p.Change.At {
				starts.observe(f, p.Agent)
			}
		}
		return undecided || (f.Tick() < last && (o.Combat == nil || o.FirstDetection == nil || o.Fell == nil && scene.View == scenes.SideView))
	})
	for _, result := range checks.Results() {
		if result.Passed {
			o.Passed++
		} else {
			o.Failed = append(o.Failed, result.Name)
		}
	}
	o.HighestTier = o.Tier().String()
	if o.Fell == nil {
		o.Standing = starts.standing()
	}
	return o, err
}

func (o *Outcome) observeFalls(f sandbox.Frame, events []sandbox.Event, agent string) {
	for _, e := range events {
		if o.Fell != nil || e.Kind != event.Fell || e.Cause != event.WalkedOff || agent != "" && e.Object != agent {
			continue
		}
		if who, ok := f.Find(e.Object); ok && who.Spec.Footing != nil && !who.Driven {
			o.Fell = new(seconds(e.Tick))
		}
	}
}

func (o *Outcome) observe(f sandbox.Frame, agent string) {
	for actor := range f.Actors() {
		if actor.Spec.Rig == nil || (agent != "" && actor.Spec.ID != agent) {
			continue
		}
		times := o.times()
		for _, time := range times[:actor.Alert.Tier] {
			if *time == nil {
				*time = new(seconds(f.Tick()))
			}
		}
		for i := 0; i < len(actor.Senses.Sensors) && o.FirstDetection == nil; i++ {
			config := actor.Spec.Rig.Sensors[i]
			for _, signal := range actor.Senses.Sensors[i].Signals {
				if config.Alerts != nil && signal.Enemy && signal.Entity != ai.Unknown {
					o.FirstDetection, o.DetectedBy = new(seconds(f.Tick())), actor.Spec.ID+"."+config.Name
				}
			}
		}
	}
}
