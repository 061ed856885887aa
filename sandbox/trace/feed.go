package trace

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// feed is a run that a Stream is feeding.
type feed struct {
	*Run
	onto    *scenes.Scene
	members map[string]*member // by the game's name
	objects []*Object
	doubted int // how many of the columns have been looked at

	timed  bool    // a row has set the clock
	origin float64 // the game's clock at the run's time 0, less the silences that were cut short
	clock  float64 // the latest time of a row, in the run's time
	ended  bool    // the frame at that time is known to be whole
	bytes  int     // of the rows since the clock last reached a new tick
}

// waiting reports whether rows came too late for the last tick.
func (f *feed) waiting() bool {
	now := f.session.Frame().Time()
	return len(f.changes) > 0 ||
		slices.ContainsFunc(f.logbook.series, func(s *series) bool { return len(s.waiting) > 0 }) ||
		slices.ContainsFunc(f.tracks.all, func(t *track) bool { return len(t.ahead) > 0 && t.ahead[0].time <= now })
}

// member is an object or a light that a game's rows name.
type member struct {
	*Object
	light     bool
	archetype string
	unknown   error // why it is nobody, if it is
}

// identify returns whom a row is about, which is nobody for a row with no id.
func (s *Stream) identify(r *row) (*member, error) {
	f := s.feed
	if r.id == "" {
		return &member{Object: &Object{}}, nil
	}
	m := f.members[r.id]
	if m != nil && (m.unknown == nil || r.archetype == "") {
		return m, m.unknown
	}
	if m == nil && (len(f.objects) == maxObjects || len(f.members) == 2*maxObjects) {
		return nil, fmt.Errorf("there are more than the limit of %d objects", maxObjects)
	}
	m = &member{Object: &Object{ID: f.id(r.id)}}
	_, isObject := f.onto.Index(m.ID)
	m.light = !isObject && slices.ContainsFunc(f.onto.Lights, func(l stealth.Light) bool { return l.ID == m.ID })
	if i := slices.IndexFunc(f.objects, func(o *Object) bool { return o.ID == m.ID }); i >= 0 {
		m.Object = f.objects[i] // it has gone by another spelling
	} else if !isObject && !m.light {
		m.Added = true
		m.ID, m.archetype, m.unknown = f.rows.newcomer(f.onto, r.id, cmp.Or(r.archetype, s.kinds[r.id]))
	}
	f.members[strings.Clone(r.id[:min(len(r.id), maxText)])] = m
	if m.unknown == nil && !slices.Contains(f.objects, m.Object) {
		f.objects, f.ids[fold(m.ID)], s.kinds[r.id] = append(f.objects, m.Object), m.ID, m.archetype
	}
	return m, m.unknown
}

// queue keeps what a row says until its tick is played. A late row is played as soon as can be.
func (f *feed) queue(r *row, who *member, time float64, line int32) error {
	var changes []change
	pose := sample{time, r.at, float32(r.facing), line}
	switch faced := !math.IsNaN(r.facing); {
	case who.ID == "" || !r.placed && !faced:
	case who.light && r.placed:
		changes = f.rows.appendLightMoves(changes, []sample{pose})
	case who.light:
		changes = f.rows.appendLightMoves(changes, []sample{pose})[1:]
	default:
		changes = f.addPose(who, pose, r.placed)
	}
	changes = append(changes, r.changes...)
	if r.stance != "" && who.ID != "" {
		changes = append(changes, change{role: stanceRole, text: r.stance})
	}
	if r.noise > 0 {
		who.Noises++
		changes = append(changes, change{role: noiseRole, number: r.noise})
		if r.placed {
			changes[len(changes)-1].value = new(setting.VecValue(r.at))
		}
	}
	for _, c := range changes {
		c.time, c.line, c.id = f.clock, line, who.ID
		f.changes = append(f.changes, c)
	}
	for _, v := range r.logged {
		s, err := f.logbook.find(who.ID, v.name, v.kind)
		if err != nil {
			return err
		}
		v.time = f.clock
		s.waiting = append(s.waiting, v.mark)
	}
	return nil
}

// addPose adds to an object's track. If that is new, it returns the change by which the object enters.
func (f *feed) addPose(who *member, pose sample, placed bool) (changes []change) {
	t := f.tracks.byID[who.ID]
	i, inScene := f.onto.Index(who.ID)
	switch {
	case placed:
	case t != nil:
		pose.at = t.recent[len(t.recent)-1].at
	case inScene:
		pose.at = f.onto.Objects[i].At
	default:
		return nil
	}
	if t == nil {
		t = &track{Object: who.Object, archetype: who.archetype, flips: flips(f.onto, who.ID, who.archetype)}
		f.tracks.all, f.tracks.byID[who.ID] = append(f.tracks.all, t), t
		changes, pose.time = []change{{role: placeRole}}, f.clock
	}
	const apart = 0.5 // metres
	if n := len(t.recent); n > 0 && !t.doubted && !f.ended && t.recent[n-1].time == pose.time && t.recent[n-1].at.Dist(pose.at) > apart {
		t.doubted = true
		f.refuse(int(pose.line), fmt.Errorf("%s is somewhere else at the same time on line %d; are two objects called the same?", t.ID, t.recent[n-1].line))
	}
	if t.flips {
		pose.facing = f.rows.signed(pose.facing)
	}
	pose.facing = float32(geom.Wrap(float64(pose.facing) * f.rows.degrees()))
	t.add(pose, f.rows)
	return changes
}
