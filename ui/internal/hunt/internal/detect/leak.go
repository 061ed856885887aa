package detect

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"sightline/ai/gizmo"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// look is one sensor's sight of one enemy.
type look struct {
	agent, target sandbox.Object
	index         int
	config        *sensor.Config
	stops         physics2d.Mask
}

// findLeak looks at each enemy that a sensor has just seen. There is a leak only if every line that reaches the
// enemy leaks, so that without the fault it would be hidden.
func (w *Watcher) findLeak(o sandbox.Object, index int) {
	reading, config := &o.Senses.Sensors[index], o.Spec.Rig.Sensors[index]
	if reading.Tick != w.tick || len(reading.Signals) == 0 || !Looks(config) {
		return
	}
	stops, _ := config.Obstacles()
	if stops == 0 && w.seesAllOnPurpose(o, config) {
		return
	}
	for _, signal := range reading.Signals {
		target, ok := w.frame.Object(signal.Entity.Body())
		if l := (look{o, target, index, config, stops}); ok && signal.Enemy && target.InWorld() && w.passesWalls(l) {
			w.judgeLook(l)
		}
	}
}

// seesAllOnPurpose reports whether the scene itself says that nothing obstructs a sensor, which has no obstacles.
func (w *Watcher) seesAllOnPurpose(o sandbox.Object, c *sensor.Config) bool {
	found, err := w.scene.Lookup(w.scene.Path(o.Spec.ID, "sensors."+c.Name+".obstructed_by"))
	return err == nil && found.Origin != scenes.FromDefault
}

// passesWalls is a quick test that is false only if no wall near the lines of a look could leak.
func (w *Watcher) passesWalls(l look) bool {
	if l.config.Type != "optical" {
		return true
	}
	w.regions = w.frame.AppendRegions(w.regions[:0], &w.controller, l.agent, l.index)
	cast, walls := segment(l.agent.At, l.target.At), hiding(l.target.Spec, l.agent.Body)
	cast.Shape = geom.NewCircle(l.target.Spec.Radius() + w.regions[0].From.Dist(l.agent.At) + w.rules.Slit)
	walls.SkipInside = false
	w.walls.hits = w.frame.Physics().AppendHits(w.walls.hits[:0], cast, walls)
	blocking := 0
	for _, hit := range w.walls.hits {
		switch {
		case w.walls.isPorous(hit, l.stops, l.target.Spec):
			return true
		case !l.stops.Has(hit.Layer):
		case w.regions[0].From != l.agent.At:
			return true
		default:
			blocking++
		}
	}
	// A slit has two sides, which may both be of one wall that bends.
	return blocking > 1 || blocking == 1 && slices.ContainsFunc(w.walls.hits, func(hit physics2d.Hit) bool { return !w.isConvex(hit.Part) })
}

// sightLines returns the ways by which a look reaches its target, each as its corners. They are the sensor's own.
func (w *Watcher) sightLines(l look) (lines [][]geom.Vec, why sensor.Why) {
	why.Target = l.target.Body
	w.frame.Preview(&w.controller, l.agent, l.index, sensor.Question{Why: &why})
	if !why.Detected {
		return nil, why
	}
	if isCast(l.config) {
		return w.castLine(l, why.Signal.Distance), why
	}
	for _, gate := range why.Gates {
		for _, g := range gate.Gizmos {
			if gate.Name == "blocker" && g.Kind == gizmo.Line && g.Tone == gizmo.Detected {
				lines = append(lines, []geom.Vec{g.From, g.To})
			}
		}
	}
	return lines, why
}

// castLine follows a cast for a distance. It gives nothing if that does not end at the target, as when a continuous
// cast reports what has gone by.
func (w *Watcher) castLine(l look, distance float64) [][]geom.Vec {
	w.regions = w.frame.AppendRegions(w.regions[:0], &w.controller, l.agent, l.index)
	line := []geom.Vec{w.regions[0].From}
	for _, leg := range w.regions {
		line = append(line, leg.From.Add(leg.To.Sub(leg.From).Limit(distance)))
		distance -= leg.From.Dist(leg.To)
		if distance <= 0 {
			break
		}
	}
	if line[len(line)-1].Dist(l.target.At) > l.target.Spec.Radius()+w.regions[0].Radius+0.01 {
		return nil
	}
	return [][]geom.Vec{line}
}

// leak is what is wrong with one sight line.
type leak struct {
	cause Cause
	wall  physics2d.Hit
	gap   Gap
}

func (w *Watcher) judgeLook(l look) {
	lines, why := w.sightLines(l)
	if len(lines) == 0 {
		return
	}
	wall, across := w.walls.Across(l.agent, lines[0][0], l.stops, l.target.Spec)
	across = across && slices.ContainsFunc(why.Gates, func(g sensor.Gate) bool { return g.Name == "origin" })
	var first leak
	for _, line := range lines {
		found := w.leakOn(l, line)
		if _, hidden := w.walls.Across(l.agent, line[len(line)-1], l.stops, l.target.Spec); across && hidden {
			found = leak{cause: Origin, wall: wall}
		}
		if found.cause == "" {
			return
		}
		first = cmp.Or(first, found)
	}
	w.reportLeak(l, first)
}

func (w *Watcher) leakOn(l look, line []geom.Vec) leak {
	for i := 1; i < len(line); i++ {
		if wall, ok := w.walls.Porous(line[i-1], line[i], l.agent, l.stops, l.target.Spec); ok && wall.Body != l.target.Body {
			return leak{cause: Wall, wall: wall}
		}
		if gap, ok := w.walls.SlitOn(line[i-1], line[i], l.agent.Body, l.stops, l.target.Spec); ok {
			return leak{cause: Slit, gap: gap}
		}
	}
	return leak{}
}

func (w *Watcher) reportLeak(l look, found leak) {
	if !w.isNew(l.agent, fmt.Sprint(found.cause, l.index, found.wall.Body, found.gap.Sides)) {
		return
	}
	s := Sighting{Cause: found.cause, Sensor: l.config.Name, Target: l.target.Spec.ID, At: found.wall.Point, Since: w.tick}
	how := ""
	switch found.cause {
	case Wall:
		how = w.describeWall(&s, l, found.wall)
	case Origin:
		how = w.describeOrigin(&s, l, found.wall)
	default:
		how = w.describeSlit(&s, found.gap)
	}
	s.Sentence = fmt.Sprintf("%s sees %s through %s.", l.agent.Spec.ID, s.Target, how)
	w.report(l.agent, s)
}

func (w *Watcher) idOf(body physics2d.BodyID) string { return w.scene.Objects[body-1].ID }

func (w *Watcher) describeWall(s *Sighting, l look, wall physics2d.Hit) string {
	id, layer := w.idOf(wall.Body), w.walls.layerName(wall.Layer)
	s.involves = []string{id, layer}
	if l.stops != 0 {
		s.Mends = []Change{set(w.scene.Path(id, "layer"), setting.TextValue(w.walls.layerName(physics2d.Layer(bits.TrailingZeros64(uint64(l.stops))))))}
	}
	if wall.Layer == physics2d.NoLayer {
		s.Keys, s.Pattern.About = []string{key(Wall, layer, id)}, []string{id}
		return id + ", which is solid but has no layer"
	}
	own, path := w.sensorOwner(l.agent, s.Sensor, "obstructed_by")
	if found, err := w.scene.Lookup(w.scene.Path(l.agent.Spec.ID, "sensors."+s.Sensor+".obstructed_by")); err == nil {
		layers := slices.Clone(found.Value.List)
		if word, one := found.Value.Word(); one && word != "none" {
			layers = []setting.Value{found.Value}
		}
		s.Mends = slices.Insert(s.Mends, 0, set(path, setting.ListValue(append(layers, setting.TextValue(layer))...)))
	}
	// One wall that many see through is one fault, and so is one sensor that sees through many walls of a layer.
	s.Keys = []string{key(Wall, layer, id), key(Wall, layer, own.name, s.Sensor)}
	s.Pattern = scenes.Accepted{Object: own.name, About: []string{layer}}
	return fmt.Sprintf("%s, whose layer %s is not in the obstructed_by of %s", id, layer, s.Sensor)
}

func (w *Watcher) describeOrigin(s *Sighting, l look, wall physics2d.Hit) string {
	own, _ := w.sensorOwner(l.agent, s.Sensor, "offset")
	s.involves, s.Keys = []string{w.idOf(wall.Body)}, []string{key(Origin, own.name, s.Sensor)}
	s.Pattern = scenes.Accepted{Object: own.name, About: []string{string(Origin), s.Sensor}}
	s.Mends = []Change{set(own.path("sensors."+s.Sensor+".pull_back"), setting.BoolValue(true))}
	return fmt.Sprintf("%s, because the offset of %s starts it on the far side", s.involves[0], s.Sensor)
}

func (w *Watcher) describeSlit(s *Sighting, gap Gap) string {
	if a, b := gap.Sides[0], gap.Sides[1]; cmp.Or(cmp.Compare(a.Body, b.Body), cmp.Compare(a.Index, b.Index)) > 0 {
		gap = Gap{[2]physics2d.Part{b, a}, [2]geom.Vec{gap.Ends[1], gap.Ends[0]}}
	}
	a, b := w.idOf(gap.Sides[0].Body), w.idOf(gap.Sides[1].Body)
	s.At, s.involves, s.Keys = gap.Middle(), []string{a, b}, placeKeys(Slit, gap.Middle())
	s.Pattern = scenes.Accepted{About: []string{string(Slit)}, At: new(s.At)}
	if w.isConvex(gap.Sides[0]) && w.isConvex(gap.Sides[1]) {
		s.Keys = []string{key(Slit, a, fmt.Sprint(gap.Sides[0].Index), b, fmt.Sprint(gap.Sides[1].Index))}
	}
	for i, side := range gap.Sides {
		if mend := w.lengthened(side.Body, gap.Ends[1-i].Sub(gap.Ends[i])); mend != nil {
			s.Mends = append(s.Mends, mend)
		}
	}
	where := "between " + a + " and " + b
	if a == b {
		where = "in " + a
	}
	return fmt.Sprintf("a slit of %s cm %s", figure.Amount(figure.Round(gap.Width()*100, 2)), where)
}

// isConvex reports whether a part is sure to be. Two such parts have only one gap between them.
func (w *Watcher) isConvex(part physics2d.Part) bool {
	kind := w.frame.Physics().Colliders(part.Body)[part.Index].Shape.Kind
	return kind != geom.Polygon && kind != geom.Polyline
}

// lengthened returns the change that makes one end of a box reach across a gap. It is nil for any other wall, and
// for a box whose long side is at the gap.
func (w *Watcher) lengthened(body physics2d.BodyID, by geom.Vec) Change {
	const overlap = 0.01 // metres
	wall := w.scene.Objects[body-1]
	if len(wall.Parts) != 1 || wall.Shape.Kind != geom.Box {
		return nil
	}
	size, along := wall.Shape.Bounds(geom.Pose{}).Size(), geom.V(1, 0)
	if size.Y > size.X {
		along = geom.V(0, 1)
	}
	reach := by.Rotate(-wall.Facing).Dot(along)
	if math.Abs(reach) < by.Len()/2 {
		return nil
	}
	more := math.Ceil((by.LenSq()/math.Abs(reach)+overlap)*50) / 50
	size, at := size.AddScaled(along, more), wall.At.AddScaled(along.Rotate(wall.Facing), math.Copysign(more/2, reach))
	return Change{
		{Name: w.scene.Path(wall.ID, "shape"), Value: setting.ShapeValue(geom.NewBox(figure.Round(size.X, 4), figure.Round(size.Y, 4)))},
		{Name: w.scene.Path(wall.ID, "at"), Value: setting.VecValue(geom.V(figure.Round(at.X, 4), figure.Round(at.Y, 4)))},
	}
}
