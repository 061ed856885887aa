package play

import (
	"context"
	"math/rand/v2"
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/faction"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/ui/internal/hunt/internal/detect"
)

// survey finds what a player should try. It first plays the level with nobody in it, to see where the agents go and
// what they look at.
type survey struct {
	*Level
	ctx        context.Context
	random     *rand.Rand
	walls      detect.Walls
	controller sensor.Controller

	suspects, others []errand
	behind           map[[2]physics2d.BodyID][]geom.Vec // by agent and wall: places at which it may see through that
	views            map[sensorOf][]geom.Vec            // places in each sensor's view
	narrows          []geom.Vec                         // that patrols pass
}

type sensorOf struct {
	body  physics2d.BodyID
	index int
}

const (
	rehearsal   = 75 * ai.TickRate
	sampleEvery = ai.TickRate / 4
	choices     = 8 // places kept for one lead
)

// leads returns the errands, in the order to try them. Each suspect is there three times, and comes first.
func (s *survey) leads() []errand {
	s.behind, s.views = map[[2]physics2d.BodyID][]geom.Vec{}, map[sensorOf][]geom.Vec{}
	s.rehearse()
	s.walls = detect.Walls{Frame: s.opened, Rules: &s.scene.Hunt}
	s.aimAtSlits()
	places := s.spread(24)
	for i := 0; i < len(places); i += 3 {
		s.others = append(s.others, errand{tactic: (*player).roam, places: places[i:min(i+3, len(places))]})
	}
	s.add(&s.others, errand{tactic: (*player).loiter}, s.narrows)
	for _, w := range s.watchers {
		if s.ctx.Err() != nil {
			break
		}
		s.aimAtWalls(w)
		s.aimAtSensors(w)
		s.aimAtFighter(w, places)
	}
	for _, list := range [][]errand{s.suspects, s.others} {
		s.random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	}
	return slices.Concat(s.suspects, s.suspects, s.others, s.suspects)
}

// add lists an errand with a few of some places, unless the player can get to none of them.
func (s *survey) add(list *[]errand, e errand, places []geom.Vec) {
	s.random.Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
	for i := 0; i < min(len(places), 3*choices) && len(e.places) < choices && s.ctx.Err() == nil; i++ {
		if place, ok := s.legs.stand(places[i]); ok && s.reaches(place) {
			e.places = append(e.places, place)
		}
	}
	if len(e.places) > 0 {
		*list = append(*list, e)
	}
}

func (s *survey) rehearse() {
	world := sandbox.New(s.scene, sandbox.Options{Workers: 1})
	_ = world.Apply(scenes.Command{Remove: s.player.ID}) // the scene has the player
	f, poses := world.Frame(), make([]geom.Pose, len(s.watchers))
	lookouts := make([][]*lookout, len(s.watchers))
	s.walls = detect.Walls{Frame: f, Rules: &s.scene.Hunt}
	for length := min(rehearsal, 2e6/max(s.actors, 1)); world.Tick() <= length && s.ctx.Err() == nil; world.Step() {
		if world.Tick()%sampleEvery != 0 {
			continue
		}
		for i, w := range s.watchers {
			// One that keeps still is looked at now and then, as a door may have moved.
			if o, _ := f.Object(w.body); !o.InWorld() {
				lookouts[i] = nil
			} else if o.Pose != poses[i] || world.Tick()%(8*sampleEvery) == 0 {
				s.noteWalk(f, w, o)
				poses[i], lookouts[i] = o.Pose, s.noteSensors(f, o)
			}
		}
		s.timetable = append(s.timetable, slices.Concat(lookouts...))
	}
}

func (s *survey) noteSensors(f sandbox.Frame, o sandbox.Object) (lookouts []*lookout) {
	for index, config := range o.Spec.Rig.Sensors {
		regions := f.AppendRegions(nil, &s.controller, o, index)
		for _, region := range regions {
			s.noteView(f, o, index, config, region)
		}
		if config.Alerts != nil && config.Enabled {
			lookouts = append(lookouts, &lookout{o.Spec.ID, o.At, config.Reach, config.Listens(), regions})
		}
	}
	return lookouts
}

func (s *survey) noteWalk(f sandbox.Frame, w *watcher, o sandbox.Object) {
	const doorway = 1.3 // metres to each side
	if len(w.track) > 0 && w.track[len(w.track)-1] == o.At {
		return
	}
	w.track = append(w.track, o.At)
	side, walls := o.Velocity.Unit().Perp().Scale(doorway), physics2d.Filter{WallsOnly: true}
	if !side.IsZero() && f.Physics().Blocked(o.At, o.At.Add(side), walls) && f.Physics().Blocked(o.At, o.At.Sub(side), walls) {
		s.narrows = append(s.narrows, o.At)
	}
}

// noteView follows a few lines out from a sensor, for places that it sees, and walls that it sees through.
func (s *survey) noteView(f sandbox.Frame, o sandbox.Object, index int, config *sensor.Config, r sensor.Region) {
	const lines, farthest = 3, 50
	stops, _ := config.Obstacles()
	for range lines {
		to := r.To
		if r.Cone {
			to = r.From.AddScaled(geom.Dir(r.Facing+r.Angle*(s.random.Float64()-0.5)), min(r.Radius, farthest))
		} else if r.From == r.To {
			to = r.From.AddScaled(geom.Dir(360*s.random.Float64()), min(r.Radius, farthest))
		}
		line := physics2d.Cast{From: r.From, Dir: to.Sub(r.From).Unit(), Length: r.From.Dist(to)}
		if hit, ok := f.Physics().First(line, physics2d.Filter{Mask: stops, Height: s.player.Stances.Walk.Height, Skip: [2]physics2d.BodyID{o.Body}}); ok {
			to = r.From.AddScaled(line.Dir, max(0, hit.Distance-s.player.Radius()))
		}
		place := r.From.Lerp(to, geom.Lerp(0.4, 0.95, s.random.Float64()))
		s.views[sensorOf{o.Body, index}] = append(s.views[sensorOf{o.Body, index}], place)
		if !detect.Looks(config) {
			continue
		}
		if _, ok := s.walls.Across(o, r.From, stops, s.player); ok {
			s.behind[[2]physics2d.BodyID{o.Body}] = append(s.behind[[2]physics2d.BodyID{o.Body}], place)
		} else if wall, ok := s.walls.Porous(r.From, to, o, stops, s.player); ok && wall.Point.Dist(to) > 2*s.player.Radius() {
			k := [2]physics2d.BodyID{o.Body, wall.Body}
			s.behind[k] = append(s.behind[k], wall.Point.Lerp(to, geom.Lerp(0.5, 1, s.random.Float64())))
		}
	}
}

func (s *survey) aimAtWalls(w *watcher) {
	var walls []physics2d.BodyID
	for k := range s.behind {
		if k[0] == w.body {
			walls = append(walls, k[1])
		}
	}
	slices.Sort(walls)
	for _, wall := range walls[:min(len(walls), choices)] {
		s.add(&s.suspects, errand{tactic: (*player).loiter, agent: w.spec.ID}, s.behind[[2]physics2d.BodyID{w.body, wall}])
	}
}

// aimAtSlits makes a lead of each side of each slit that has an agent within sight of its other side.
func (s *survey) aimAtSlits() {
	const lure = 3 // metres that a noise may bring an agent nearer
	physics := s.opened.Physics()
	var slits []detect.Gap
	seen := map[physics2d.Part]bool{}
	for _, w := range s.watchers {
		area := geom.Around(w.spec.At, 0)
		for _, at := range w.track {
			area = area.Include(at)
		}
		for _, part := range physics.AppendInRect(nil, area.Grow(w.sight+lure), physics2d.Filter{WallsOnly: true, Height: s.player.Stances.Walk.Height}) {
			if !seen[part] && s.ctx.Err() == nil {
				seen[part], slits = true, s.walls.AppendSlits(slits, part, s.player)
			}
		}
	}
	var done []geom.Vec
	for _, slit := range slits {
		middle, axis := slit.Middle(), slit.Ends[1].Sub(slit.Ends[0]).Unit().Perp()
		if slices.ContainsFunc(done, func(at geom.Vec) bool { return at.Dist(middle) < 0.1 }) || s.ctx.Err() != nil {
			continue
		}
		done = append(done, middle)
		for _, side := range []geom.Vec{axis, axis.Neg()} {
			s.aimAtSlit(middle, side, lure)
		}
	}
}

func (s *survey) aimAtSlit(slit, side geom.Vec, lure float64) {
	var inLine []geom.Vec
	near := false
	for _, w := range s.watchers {
		o, _ := s.opened.Object(w.body)
		o.State = new(*o.State)
		for _, o.At = range w.track {
			if o.At.Dist(slit) > w.sight+lure || o.At.Sub(slit).Dot(side) > 0 {
				continue
			}
			near = true
			if place, ok := beyond(s.opened, s.legs, o, slit); ok {
				inLine = append(inLine, place)
			}
		}
	}
	e := errand{tactic: (*player).peep, focus: slit}
	if len(inLine) > 0 {
		s.add(&s.suspects, e, inLine)
	} else if near {
		s.add(&s.others, e, []geom.Vec{slit.AddScaled(side, s.player.Radius()+0.5)})
	}
}

func (s *survey) aimAtSensors(w *watcher) {
	fickle := slices.ContainsFunc([]alert.Tier{alert.Suspicious, alert.Alert, alert.Combat}, func(t alert.Tier) bool { return w.spec.Alert.Hold.Ticks(t) < ai.TickRate })
	for index, config := range w.spec.Rig.Sensors {
		e, views := errand{agent: w.spec.ID, sensor: index}, s.views[sensorOf{w.body, index}]
		stride := config.Interval * s.player.FullSpeed(stealth.Run)
		if detect.Guards(s.scene, e.agent, config) && stride > 1.8*s.player.Radius() {
			e.tactic = (*player).cross
			s.add(&s.suspects, e, views)
		}
		if config.Alerts == nil || !config.Enabled {
			continue
		}
		list := &s.others
		if detect.IsJumpy(w.spec, config, &s.scene.Hunt) || s.isKeen(w.spec, config) {
			list = &s.suspects
		}
		s.add(list, errand{tactic: (*player).approach, agent: e.agent, careful: true}, views)
		e.tactic = (*player).tease
		if fickle {
			s.add(&s.suspects, e, views)
		}
	}
}

// isKeen reports whether an eye has a zone of some reach whose gain leaves too little warning.
func (s *survey) isKeen(o *scenes.Object, config *sensor.Config) bool {
	const closeUp = 2.5                                                             // metres
	zones, _ := s.scene.Lookup(s.scene.Path(o.ID, "sensors."+config.Name+".zones")) // other sensors have none
	return slices.ContainsFunc(zones.Value.List, func(zone setting.Value) bool {
		gain, _ := zone.Get("gain")
		reach, _ := zone.Get("range")
		return reach.Number > closeUp && o.Alert.TimeToDetect < s.scene.Hunt.Warning*gain.Number*config.Alerts.Weight
	})
}

func (s *survey) aimAtFighter(w *watcher, places []geom.Vec) {
	o, _ := s.opened.Object(w.body)
	e := errand{agent: w.spec.ID, tactic: (*player).rival}
	var rivals []geom.Vec
	for other := range s.opened.Actors() {
		if other.Spec != s.player && other.InWorld() && len(rivals) < choices &&
			other.At.Dist(o.At) < 2*w.sight && s.scene.Attitude(w.spec, other.Spec) == faction.Hostile {
			rivals = append(rivals, other.At)
		}
	}
	s.add(&s.others, e, rivals)
	if w.spec.Speed == 0 || len(w.track) == 0 {
		return
	}
	s.others = append(s.others, errand{agent: e.agent, tactic: (*player).kite, places: places})
	if tether := s.opened.Leash(o); tether != nil {
		var edge []geom.Vec
		for index := range w.spec.Rig.Sensors {
			for _, at := range s.views[sensorOf{w.body, index}] {
				if at.Dist(o.Leash.Home) > tether.Radius+w.spec.Attack.Range+w.spec.Radius()+s.player.Radius() {
					edge = append(edge, at)
				}
			}
		}
		e.tactic = (*player).bait
		s.add(&s.suspects, e, edge)
	}
	if detect.Fights(w.spec) && s.player.Attack.Damage > 0 && s.player.Attack.Range > w.spec.Attack.Range {
		e.tactic = (*player).camp
		inRange, farther := s.refuges(w)
		s.add(&s.suspects, e, inRange)
		e.lures = true
		s.add(&s.suspects, e, farther)
	}
}

// refuges returns places near a fighter's round at which the player can stand, and to which the fighter cannot come.
// From some it can be hit on its round.
func (s *survey) refuges(w *watcher) (inRange, farther []geom.Vec) {
	const lure, side = 5, 48 // metres; points along each side of the area
	fighter := s.legsIn(s.opened, w.spec, func(body physics2d.BodyID) bool { return w.spec.OpensDoors && s.opensByHand(body) })
	home, area := w.track[0], geom.Around(w.track[0], 0)
	for _, at := range w.track {
		area = area.Include(at)
	}
	area = area.Grow(min(s.player.Attack.Range, 30) + lure)
	for i := 0; i < side*side && s.ctx.Err() == nil; i++ {
		size := area.Size().Scale(1.0 / side)
		point := area.Min.Add(geom.V(size.X*(float64(i%side)+s.random.Float64()), size.Y*(float64(i/side)+s.random.Float64())))
		place, ok := s.legs.stand(point)
		if !ok {
			continue
		}
		post := w.track[s.random.IntN(len(w.track))]
		nearest, fits := fighter.stand(place)
		shoots := strikes(s.opened, s.player, place, w.spec, post)
		switch {
		case !fits || !strikes(s.opened, w.spec, nearest, s.player, place):
		case !shoots || len(fighter.path(home, nearest)) > 0 || strikes(s.opened, w.spec, post, s.player, place):
			continue
		}
		if shoots {
			inRange = append(inRange, place)
		} else {
			farther = append(farther, place)
		}
	}
	return inRange, farther
}

// spread returns places all over the level that the player can get to. Each is the farthest, of a few, from those
// before it, so that the runs between them visit every part.
func (s *survey) spread(count int) []geom.Vec {
	area := s.opened.Physics().Extent().Include(s.start)
	for _, w := range s.watchers {
		area = area.Union(geom.Around(w.spec.At, min(w.sight, 10)))
	}
	places := []geom.Vec{s.start}
	for try := 0; try < 4*count && len(places) < count && s.ctx.Err() == nil; try++ {
		best, room := geom.Vec{}, -1.0
		for range 1 + 3*(try%2) {
			point, nearest := area.Min.Add(geom.V(area.Size().X*s.random.Float64(), area.Size().Y*s.random.Float64())), area.Size().Len()
			for _, place := range places {
				nearest = min(nearest, place.Dist(point))
			}
			if nearest > room {
				best, room = point, nearest
			}
		}
		if place, ok := s.legs.stand(best); ok && s.reaches(place) {
			places = append(places, place)
		}
	}
	return places
}
