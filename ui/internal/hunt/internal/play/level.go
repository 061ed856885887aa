package play

import (
	"context"
	"math/rand/v2"
	"slices"

	"sightline/ai"
	"sightline/ai/event"
	"sightline/ai/faction"
	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis"
	"sightline/scenes"
	"sightline/ui/internal/hunt/internal/detect"
)

// Level is a scene that has been surveyed. It is safe for concurrent use.
type Level struct {
	// Note says why no player can play it, if none can.
	Note string

	written *scenes.Scene
	scene   *scenes.Scene  // without the script's part for the player, and without checks
	player  *scenes.Object // nil if nobody can play
	seed    uint64
	actors  int

	start     geom.Vec
	doors     map[physics2d.BodyID]doorKind
	switches  []geom.Vec // where rules that open doors are set off
	watchers  []*watcher
	leads     []errand
	timetable timetable

	opened sandbox.Frame // as the level starts. Nothing steps it.
	legs   legs          // the player's there, with every door open that ever opens
}

// watcher is an agent that the player must mind.
type watcher struct {
	body  physics2d.BodyID
	spec  *scenes.Object
	sight float64    // the reach of its longest sensor, ears apart
	track []geom.Vec // where it goes when it is left alone
}

type doorKind uint8

const (
	noDoor doorKind = iota
	byHand          // the player opens it
	byRule          // the scene's script or rules open it, so the player leaves it to them
)

func (l *Level) opensByHand(body physics2d.BodyID) bool { return l.doors[body] == byHand }

func (l *Level) isSide() bool { return l.scene.View == scenes.SideView && !l.player.Flies }

func (l *Level) mayOpen(body physics2d.BodyID) bool { return l.doors[body] != noDoor }

// reaches reports whether the player could ever get to a place.
func (l *Level) reaches(place geom.Vec) bool { return len(l.legs.path(l.start, place)) > 0 }

// Survey looks a scene over.
func Survey(ctx context.Context, scene *scenes.Scene, seed uint64) (*Level, error) {
	l := &Level{written: scene, seed: seed}
	for _, o := range scene.Objects {
		if o.IsAgent() || o.Speed > 0 {
			l.actors++
		}
	}
	ids := detect.Players(scene)
	switch {
	case scene.Pinned:
		l.Note = "it is pinned, so it was only watched as it is written"
		return l, nil
	case len(ids) == 0:
		l.Note = "no object is tagged player, so the agents were only watched"
		return l, nil
	}
	var err error
	if l.scene, err = analysis.Unscripted(scene, ids[0]); err == nil {
		l.scene, err = l.scene.Set(l.scene.Path("", "expect"), setting.ListValue())
	}
	if err != nil {
		return nil, err
	}
	l.opened = sandbox.New(l.scene, sandbox.Options{Workers: 1, Brief: true}).Frame()
	self, _ := l.opened.Find(ids[0])
	if !self.Present {
		l.Note = ids[0] + " is not present at the start, so the scene was only watched as it is written"
		return l, nil
	}
	l.player, l.start = self.Spec, self.At
	l.findDoors()
	l.findWatchers()
	l.legs = l.legsIn(l.opened, l.player, l.mayOpen)
	s := survey{Level: l, ctx: ctx, random: rand.New(rand.NewPCG(seed, 0))}
	l.leads = s.leads()
	return l, ctx.Err()
}

// Runs returns how many runs to play: as many as were asked for, or with 0 enough to try each lead a few times. A
// crowd gets fewer, so that a hunt stays under a minute.
func (l *Level) Runs(asked int) int {
	const actorTicks = 4e7 // about a minute's work for one core
	switch {
	case l.player == nil:
		return 1
	case asked > 0:
		return asked
	}
	return plainRuns + max(1, min(max(2*len(l.leads), 40), 250, actorTicks/(max(l.actors, 1)*45*ai.TickRate)))
}

func (l *Level) findDoors() {
	l.doors = map[physics2d.BodyID]doorKind{}
	for o := range l.opened.Objects() {
		if o.Spec.Door != nil && !o.Spec.Door.Locked {
			l.doors[o.Body] = byHand
		}
	}
	opens := func(c scenes.Command) bool {
		o, ok := l.opened.Find(c.Open + c.Toggle)
		if ok {
			l.doors[o.Body] = byRule
		}
		return ok
	}
	for _, line := range l.scene.Script {
		opens(line.Command)
	}
	for _, rule := range l.scene.On {
		for _, c := range rule.Do {
			if o, ok := l.opened.Find(rule.Object); opens(c) && ok && rule.Event == event.Detected {
				l.switches = append(l.switches, o.At)
			}
		}
	}
}

func (l *Level) findWatchers() {
	for o := range l.opened.Actors() {
		if o.Spec.Rig == nil || o.Spec == l.player || o.Spec.Team != "" && l.scene.Attitude(o.Spec, l.player) == faction.Friendly {
			continue
		}
		w := &watcher{body: o.Body, spec: o.Spec}
		for _, config := range o.Spec.Rig.Sensors {
			if !config.Listens() {
				w.sight = max(w.sight, config.Reach)
			}
		}
		l.watchers = append(l.watchers, w)
	}
	const most = 200 // of a crowd, those nearest to the start
	slices.SortStableFunc(l.watchers, func(a, b *watcher) int { return int(a.spec.At.Dist(l.start)) - int(b.spec.At.Dist(l.start)) })
	l.watchers = l.watchers[:min(len(l.watchers), most)]
}
