package check

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/sensor"
	"sightline/internal/figure"
	"sightline/sandbox"
	"sightline/sandbox/explain"
	"sightline/sandbox/replay"
)

// ErrNoChecks is what [Run] gives for a scene with no expect lines, which must
// not be taken for one that passes.
var ErrNoChecks = errors.New("it has no expect lines, so nothing was checked")

// Run plays a scene or a recording, with a change if there is one, and judges
// its expect lines. A recording with no change is judged as it was observed.
func Run(ctx context.Context, source replay.Source, change replay.Change, o replay.Options) ([]Result, error) {
	scene := source.Scene
	if change.At == 0 {
		// The change may be to the lines themselves, or to the duration.
		var err error
		if scene, err = scene.SetAll(change.Set); err != nil {
			return nil, err
		}
	}
	checks := scene.Checks()
	if len(checks) == 0 {
		return nil, ErrNoChecks
	}
	end := replay.Source{Scene: scene, Recording: source.Recording}.Last()
	if source.Recording != nil && source.Recording.Damage() != "" {
		end = max(end+1, ai.Ticks(scene.Duration)) // what was lost can't be taken to pass
	}
	e := NewEvaluator(checks, end)
	until := e.Last()
	if source.Recording != nil {
		until = max(min(until, source.Last()), source.Recording.First())
	}
	if err := source.Play(ctx, change, until, o, e.Observe); err != nil {
		return nil, err
	}
	results, latest := e.Results(), -1
	lines, _ := scene.Source().Get("expect")
	number := 0
	for i := range results {
		for !scene.Expect[number].AppliesTo(scene.AppliedVariant) {
			number++
		}
		if number < len(lines.List) {
			results[i].Pos = lines.List[number].Pos
		}
		number++
		results[i].Number = number
		if !results[i].Passed && !results[i].unplayed {
			latest = max(latest, results[i].Tick)
		}
	}
	if latest < 0 {
		return results, nil
	}
	recording, err := source.Record(ctx, change, min(latest+explain.Lookahead, until), o)
	if err != nil {
		return nil, err
	}
	explainer := explain.New(recording)
	for i := range results {
		if r := &results[i]; !r.Passed && !r.unplayed {
			if err := explainFailure(ctx, recording, explainer, r); err != nil {
				return nil, err
			}
		}
	}
	return results, nil
}

// explainFailure fills in a result's reasons, and moves it to the moment that explains it best.
func explainFailure(ctx context.Context, recording *replay.Recording, explainer *explain.Explainer, r *Result) error {
	c, player := claim{r.Expect}, recording.NewPlayer()
	if err := player.Seek(r.Tick); err != nil {
		return err
	}
	if c.Health != nil {
		r.Why = healthReasons(recording, c.Object, r.Tick)
		return nil
	}
	var target string
	var err error
	if o, ok := player.Frame().Find(c.Object); ok && c.aboutMovement(o) {
		r.Why, err = explainMovement(recording, r)
	} else {
		target, err = seekNearest(player, r, recording.First())
	}
	if err != nil {
		return err
	}
	why, err := reasons(ctx, explainer, player.Frame(), c, target)
	r.Why = append(r.Why, why...)
	return err
}

// seekNearest starts at a failure's moment, and returns the target to explain it
// by, if there is one. For an agent that was to be alerted and never stirred, it
// makes that the moment when the target was nearest.
func seekNearest(player *replay.Player, r *Result, first int) (string, error) {
	const every = 6 // ticks
	f := player.Frame()
	agent, ok := f.Find(r.Expect.Object)
	if named, _, _ := strings.Cut(claim{r.Expect}.target()+r.Expect.Targets, "/"); named != "" || !ok {
		return named, nil
	}
	id := explain.Suspect(f, agent)
	if id == "" || r.Expect.Reaches == nil || agent.Alert.Awareness > 0 || !strings.HasPrefix(r.Message, never) {
		return id, nil
	}
	least, last := math.Inf(1), r.Tick
	for tick := max(first, ai.Ticks(r.Expect.From)); tick <= last; tick += every {
		if err := player.Seek(tick); err != nil {
			return "", err
		}
		agent, hasAgent := f.Find(r.Expect.Object)
		target, hasTarget := f.Find(id)
		if !hasAgent || !hasTarget {
			continue // it is yet to be spawned
		}
		if distance := agent.At.Dist(target.At); target.Present && distance <= least && pulsing(f, agent) {
			least, r.Tick = distance, tick
			r.Message = fmt.Sprintf("%s stays unaware; %s comes nearest at %s", r.Expect.Object, id, figure.Time(tick))
		}
	}
	return id, player.Seek(r.Tick)
}

// pulsing reports whether each of an agent's scheduled sensors has had its first
// pulse. Before that, a miss says nothing about the sensors' settings.
func pulsing(f sandbox.Frame, agent sandbox.Object) bool {
	return agent.Spec.Rig != nil && !slices.ContainsFunc(agent.Spec.Rig.Sensors, func(c *sensor.Config) bool {
		first, period := c.Schedule(agent.Spec.ID)
		return period > 0 && f.Tick() < first
	})
}
