package explain

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/event"
	"sightline/ai/faction"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// Lookahead is how many ticks past a question an explanation reads, where the
// recording has them, to tell whether the next pulse comes in time.
const Lookahead = 2 * ai.TickRate

// Explainer answers questions about a recording, which may still be growing.
// It is for one goroutine at a time.
type Explainer struct {
	recording  *replay.Recording
	player     *replay.Player
	controller sensor.Controller
	bench      bench
	steps      map[event.Kind]*Step // the last of each kind that was explained, since that takes whole runs
}

// New returns an explainer of a recording.
func New(r *replay.Recording) *Explainer {
	return &Explainer{recording: r, player: r.NewPlayer(), bench: bench{scene: r.Scene()}, steps: map[event.Kind]*Step{}}
}

// inquiry is one question while it is being answered.
type inquiry struct {
	*Explainer
	ctx           context.Context
	tick          int
	agent, target string
	body          physics2d.BodyID // of the target
}

// Explain says whether an agent senses a target at a tick and why, and how it
// came to its tier. The target may be empty.
func (e *Explainer) Explain(ctx context.Context, agent, target string, tick int) (*Explanation, error) {
	if first, last := e.recording.First(), e.recording.Last(); tick < first || tick > last {
		return nil, fmt.Errorf("%s is outside the run, which covers %s to %s", figure.Time(tick), figure.Time(first), figure.Time(last))
	}
	q := &inquiry{Explainer: e, ctx: ctx, tick: tick, agent: agent, target: target}
	f, o, err := q.seek(tick)
	if err != nil {
		return nil, err
	}
	if err := CheckNames(f.Scene(), agent, target); err != nil {
		return nil, cmp.Or(q.unspawned(f.Scene()), err)
	}
	x := &Explanation{Tick: tick, Time: ai.Seconds(tick), Agent: agent, Target: target}
	if e.recording.OtherRules() != "" {
		x.Doubt = "This was recorded under other rules. The results are as recorded, but the reasons are worked out by this build's rules."
	}
	if x.Chain, err = q.chain(f, o); err != nil {
		return nil, err
	}
	x.Choice, x.Sentence = choice(f, o), x.Chain.Sentence
	if target == "" {
		return x, q.addSteps(x)
	}
	other, _ := f.Find(target)
	q.body = other.Body
	for _, config := range o.Spec.Rig.Sensors {
		if config.Type == "waypoint" && len(o.Spec.Rig.Sensors) > 1 {
			continue // it reports places, never objects
		}
		s, err := q.sensor(config)
		if err != nil {
			return nil, err
		}
		x.Sensors, x.Detected = append(x.Sensors, s), x.Detected || s.Detected
	}
	rig := o.Spec.Rig
	slices.SortStableFunc(x.Sensors, func(a, b Sensor) int { return cmp.Compare(interest(rig, &b), interest(rig, &a)) })
	first, _ := rig.Index(x.Sensors[0].Name)
	x.Sentence = q.headline(&x.Sensors[0], rig.Sensors[first])
	if x.Evidence, err = q.evidence(); err != nil {
		return nil, err
	}
	if x.Evidence != nil && x.Evidence.leads {
		x.Sentence = x.Evidence.Sentence
	}
	return x, q.addSteps(x)
}

// unspawned says that the agent or the target is not in a scene yet, if the run spawns it later.
func (q *inquiry) unspawned(scene *scenes.Scene) error {
	last, _, err := q.seek(q.recording.Last())
	if err != nil {
		return err
	}
	for _, id := range []string{q.agent, q.target} {
		_, now := scene.Index(id)
		if _, later := last.Find(id); !now && (later || scene.MaySpawn(id)) {
			return fmt.Errorf("%s has not been spawned by %s", id, figure.Time(q.tick))
		}
	}
	return nil
}

// interest ranks sensors for the headline: a detection, then one that feeds the
// alert, then sight before hearing.
func interest(rig *sensor.Rig, s *Sensor) (rank int) {
	i, _ := rig.Index(s.Name)
	config := rig.Sensors[i]
	for _, holds := range []bool{s.Detected, config.Enabled, config.Alerts != nil, !config.Listens(), config.Type == sensor.Optical.Name} {
		rank *= 2
		if holds {
			rank++
		}
	}
	return rank
}

// seek moves the player to a tick, and returns the frame and the agent in it.
// Both show the next tick sought, once there is one.
func (q *inquiry) seek(tick int) (sandbox.Frame, sandbox.Object, error) {
	if err := cmp.Or(q.ctx.Err(), q.player.Seek(tick)); err != nil {
		return sandbox.Frame{}, sandbox.Object{}, err
	}
	f := q.player.Frame()
	o, _ := f.Find(q.agent)
	return f, o, nil
}

// slot returns the index of an agent's sensor, which a live edit may have moved or removed.
// An agent that is yet to be spawned has none.
func slot(o sandbox.Object, name string) (int, bool) {
	if o.Spec == nil || o.Spec.Rig == nil {
		return 0, false
	}
	return o.Spec.Rig.Index(name)
}

// signalOf returns the signal of a body, in whichever of its lives it was sensed.
func signalOf(r *sensor.Result, body physics2d.BodyID) (sensor.Signal, bool) {
	for _, s := range r.Signals {
		if s.Entity.Body() == body {
			return s, true
		}
	}
	return sensor.Signal{}, false
}

// Suspect returns the target that a designer most likely means for an agent:
// whom it is alerted by, or else the nearest enemy, or else the nearest other
// actor. It is empty if there is none.
func Suspect(f sandbox.Frame, agent sandbox.Object) string {
	if id := f.Name(cmp.Or(agent.Alert.Last.About, agent.Alert.Last.Evidence)); agent.Alert.Enabled && id != "" {
		return id
	}
	const far = 1e7 // metres, beyond any scene
	best, least := "", math.Inf(1)
	for o := range f.Objects() {
		enemy := attitude(f, agent, o) == faction.Hostile
		if o.Body == agent.Body || (!enemy && o.Spec.Team == "" && o.Spec.Speed == 0 && len(o.Spec.Path) == 0) {
			continue
		}
		distance := o.At.Dist(agent.At)
		if !enemy {
			distance += 2 * far
		}
		if !o.Present {
			distance += far
		}
		if distance < least {
			best, least = o.Spec.ID, distance
		}
	}
	return best
}

// suggestion lists what a mistyped name may have meant.
func suggestion(word string, known []string) string {
	const few = 6
	if hint := setting.Suggest(word, known); hint != "" || len(known) == 0 || len(known) > few {
		return hint
	}
	return " (try " + setting.OneOf(known) + ")"
}

// CheckNames says what is wrong with asking about an agent and a target, which
// may be empty, in a scene.
func CheckNames(scene *scenes.Scene, agent, target string) error {
	i, known := scene.Index(agent)
	_, found := scene.Index(target)
	if known && scene.Objects[i].IsAgent() && (found || target == "") {
		return nil
	}
	var ids, agents []string
	for _, o := range scene.Objects {
		ids = append(ids, o.ID)
		if o.IsAgent() {
			agents = append(agents, o.ID)
		}
	}
	switch {
	case !known:
		return fmt.Errorf("there is no agent %q%s", agent, suggestion(agent, agents))
	case !scene.Objects[i].IsAgent():
		return fmt.Errorf("%s has no sensors, so it is no agent%s", agent, suggestion(agent, agents))
	}
	if owner, _, isPart := strings.Cut(target, "/"); isPart && slices.Contains(ids, owner) {
		return fmt.Errorf("%s is a part, and explanations are about whole objects; ask about %s", target, owner)
	}
	return fmt.Errorf("there is no object %q%s", target, suggestion(target, ids))
}
