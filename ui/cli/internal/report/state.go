// Package report describes one tick of a run, as JSON and as text. The JSON
// names are promised: add to them, and never change them.
package report

import (
	"cmp"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/recollection"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/sandbox"
)

// State is one tick.
type State struct {
	Tick       int                      `json:"tick"`
	Time       float64                  `json:"time"`
	Hash       string                   `json:"hash"`
	Objects    map[string]object        `json:"objects"`
	Absent     []string                 `json:"absent"`            // removed, dead, or not yet spawned
	Corpses    map[string]geom.Vec      `json:"corpses,omitempty"` // where those of the absent lie whose bodies stay
	Properties map[string]setting.Value `json:"properties,omitempty"`
	Edits      map[string]string        `json:"edits,omitempty"` // settings changed during the run
}

type object struct {
	Position   geom.Vec                 `json:"position"`
	Facing     float64                  `json:"facing"`
	Velocity   *geom.Vec                `json:"velocity,omitempty"`
	Team       string                   `json:"team,omitempty"`
	Stance     string                   `json:"stance,omitempty"`
	Health     *float64                 `json:"health,omitempty"`
	Open       *bool                    `json:"open,omitempty"`
	Driven     bool                     `json:"driven,omitempty"`
	Mode       string                   `json:"mode,omitempty"`
	Light      *float64                 `json:"light,omitempty"`
	Stealth    *float64                 `json:"stealth,omitempty"`
	Alert      *alertState              `json:"alert,omitempty"`
	Target     string                   `json:"target,omitempty"`
	Threat     []threat                 `json:"threat,omitzero"`
	Contacts   []memory                 `json:"contacts,omitzero"`
	Leash      *leash                   `json:"leash,omitempty"`
	Party      *party                   `json:"party,omitempty"`
	Properties map[string]setting.Value `json:"properties,omitempty"`
	Blackboard map[string]setting.Value `json:"blackboard,omitzero"`
	Memories   map[string][]memory      `json:"memories,omitempty"` // by temporal key
	Sensors    map[string]reading       `json:"sensors,omitzero"`

	Locked   bool     `json:"locked,omitempty"`
	Disguise string   `json:"disguise,omitempty"` // the team that it passes for
	Drags    string   `json:"drags,omitempty"`
	Pack     string   `json:"pack,omitempty"`
	Taunt    *taunt   `json:"taunt,omitempty"`
	Grudges  []string `json:"grudges,omitempty"`
	Noticed  []string `json:"noticed,omitempty"`
	Report   *errand  `json:"report,omitempty"`

	scenery bool
}

type alertState struct {
	Tier      string  `json:"tier"`
	Awareness float64 `json:"awareness"`
	Timer     float64 `json:"timer"`    // seconds until the tier drops
	Enabled   bool    `json:"enabled"`  // there is something left to decay
	Found     bool    `json:"found"`    // an enemy is perceived on this tick
	Detected  *string `json:"detected"` // the last enemy perceived; null for none or an unknown one
}

type threat struct {
	Object *string `json:"object"`
	Amount float64 `json:"amount"`
	CutOff bool    `json:"cut_off,omitempty"`
	Cold   bool    `json:"cold,omitempty"`
}

type taunt struct {
	By   string  `json:"by"`
	Left float64 `json:"left"` // seconds
}

type errand struct {
	To   *string `json:"to"` // null while there is nobody to tell
	Told bool    `json:"told"`
}

type memory struct {
	Object     *string  `json:"object"`
	Position   geom.Vec `json:"position"`
	Confidence float64  `json:"confidence"`
	Age        float64  `json:"age"`
}

type leash struct {
	Home      geom.Vec `json:"home"`
	Returning bool     `json:"returning"`
	Radius    float64  `json:"radius"`
	Distance  float64  `json:"distance"` // from the centre
	Centre    geom.Vec `json:"centre"`   // home, or where the fight began
}

type party struct {
	Leader string    `json:"leader"`
	Rank   int       `json:"rank"` // 0 leads
	Slot   *geom.Vec `json:"slot"`
	Buffed bool      `json:"buffed"`
}

type reading struct {
	Type        string   `json:"type"`
	Signals     []signal `json:"signals"`
	Obstruction *signal  `json:"obstruction"`
	Age         *float64 `json:"age"` // seconds since the last pulse; null before the first
	Query       string   `json:"query,omitempty"`
	Disabled    bool     `json:"disabled,omitempty"`
	Fault       string   `json:"fault,omitempty"`
}

type signal struct {
	Object   *string  `json:"object"` // null for a noise with no source
	Strength float64  `json:"strength"`
	Distance float64  `json:"distance"`
	Point    geom.Vec `json:"point"`
	Normal   geom.Vec `json:"normal"`
	Collider string   `json:"collider,omitempty"`
	Enemy    bool     `json:"enemy"`
}

// Of describes a frame: the objects with the given ids, or all of them.
func Of(f sandbox.Frame, hash string, only []string) State {
	s := State{Tick: f.Tick(), Time: f.Time(), Hash: hash, Objects: map[string]object{}, Absent: []string{}, Corpses: map[string]geom.Vec{},
		Properties: byName(f.Scene().Properties), Edits: map[string]string{}}
	for _, edit := range f.Edits() {
		s.Edits[edit.Path] = edit.Value
	}
	actors := map[string]bool{}
	for o := range f.Actors() {
		actors[o.Spec.ID] = true
	}
	d := describer{Frame: f}
	for o := range f.Objects() {
		switch id := o.Spec.ID; {
		case len(only) > 0 && !slices.Contains(only, id):
		case o.Present:
			described := d.object(o, actors[id] || o.Spec.Team != "")
			described.scenery = described.scenery && len(only) == 0
			s.Objects[id] = described
		default:
			s.Absent = append(s.Absent, id)
			if o.Corpse {
				s.Corpses[id] = o.At
			}
		}
	}
	return s
}

func byName(values setting.Map[setting.Value]) map[string]setting.Value {
	named := make(map[string]setting.Value, len(values))
	for _, entry := range values {
		named[entry.Name] = entry.Value
	}
	return named
}

type describer struct {
	sandbox.Frame
	scratch sensor.Controller
}

func orNull(name string) *string {
	if name == "" {
		return nil
	}
	return &name
}

func (d *describer) object(o sandbox.Object, character bool) object {
	spec := o.Spec
	out := object{Position: o.At, Facing: o.Facing + 0, Team: spec.Team, Driven: o.Driven, Properties: byName(spec.Properties),
		scenery: !character && spec.Door == nil}
	if spec.Door != nil {
		out.Open, out.Locked = new(o.Open), spec.Door.Locked
	}
	if spec.Disguise != nil {
		out.Disguise = spec.Disguise.As
	}
	out.Drags, out.Pack = d.Name(o.Drags), spec.Pack
	if o.FullHealth() > 0 {
		out.Health = new(o.Health)
	}
	if character {
		exposure := d.Exposure(o)
		out.Velocity, out.Stance, out.Light, out.Stealth = new(o.Velocity), o.Stance.String(), new(exposure.Light), new(exposure.Factor())
	}
	if spec.IsAgent() || spec.Patrol != nil || spec.Party != nil {
		out.Mode = o.Mind.Mode.String()
	}
	if l := d.Leash(o); l != nil {
		centre := o.Leash.Centre(l, o.At)
		out.Leash = &leash{o.Leash.Home, o.Leash.Returning, l.Radius, o.At.Dist(centre), centre}
	}
	if leader := d.Name(o.Party.Leader); leader != "" {
		out.Party = &party{Leader: leader, Rank: o.Party.Rank, Buffed: o.Party.Buffed}
		if o.Party.Rank > 0 {
			out.Party.Slot = new(o.Party.Slot)
		}
	}
	if spec.IsAgent() {
		d.addMind(&out, o)
	}
	if spec.Rig != nil {
		d.addSenses(&out, o)
	}
	return out
}

func (d *describer) addMind(out *object, o sandbox.Object) {
	a := &o.Alert
	out.Alert = &alertState{Tier: a.Tier.String(), Awareness: a.Awareness, Timer: a.Timer(d.Tick()), Enabled: a.Enabled, Found: a.Found}
	if a.Enabled || a.Tier > alert.Unaware {
		out.Alert.Detected = orNull(d.Name(a.Last.About))
	}
	out.Target, out.Threat, out.Contacts = d.Name(o.Target), []threat{}, d.memories(o.Contacts, &o.Spec.Memory)
	for _, entry := range o.Threat {
		out.Threat = append(out.Threat, threat{orNull(d.Name(entry.Enemy)), o.Spec.Threat.Of(entry, d.Tick()), entry.CutOff, entry.Cold})
	}
	if left := o.Taunt.Until - d.Tick(); left > 0 && o.Taunt.By != ai.Unknown {
		out.Taunt = &taunt{d.Name(o.Taunt.By), ai.Seconds(left)}
	}
	for _, e := range o.Grudges {
		out.Grudges = append(out.Grudges, d.Name(e))
	}
	for _, clue := range o.Noticed {
		out.Noticed = append(out.Noticed, d.Name(clue.Thing))
	}
	for _, report := range o.Reports {
		out.Report = &errand{orNull(d.Name(report.To)), report.Told}
	}
	slices.SortStableFunc(out.Threat, func(a, b threat) int { return cmp.Compare(b.Amount, a.Amount) })
}

func (d *describer) memories(entries recollection.Memory, s *recollection.Settings) []memory {
	out := []memory{}
	for _, e := range entries {
		out = append(out, memory{orNull(d.Name(e.About)), e.Position, s.Confidence(e, d.Tick()), ai.Seconds(d.Tick() - e.Tick)})
	}
	return out
}

func (d *describer) addSenses(out *object, o sandbox.Object) {
	rig := o.Spec.Rig
	out.Blackboard, out.Memories, out.Sensors = map[string]setting.Value{}, map[string][]memory{}, map[string]reading{}
	for slot, key := range rig.Keys {
		out.Blackboard[key.Name] = d.Key(o, slot)
	}
	for i, t := range rig.Temporal {
		out.Memories[rig.Keys[t.Slot].Name] = d.memories(o.Senses.Memories[i], &t.Settings)
	}
	for i, config := range rig.Sensors {
		state := &o.Senses.Sensors[i]
		r := reading{Type: config.Type, Signals: []signal{}, Query: d.query(o, i), Disabled: !config.Enabled, Fault: state.Fault}
		for _, s := range state.Signals {
			r.Signals = append(r.Signals, d.signal(s))
		}
		if len(state.Obstruction) > 0 {
			r.Obstruction = new(d.signal(state.Obstruction[0]))
		}
		if state.Pulsed {
			r.Age = new(ai.Seconds(d.Tick() - state.Tick))
		}
		out.Sensors[config.Name] = r
	}
}

// query returns "first-hit" or "all-hits" for a cast, by asking it how it works.
func (d *describer) query(o sandbox.Object, index int) string {
	if kind := o.Spec.Rig.Sensors[index].Type; kind != "ray" && kind != "arc" {
		return ""
	}
	why := sensor.Why{Target: o.Body}
	d.Preview(&d.scratch, o, index, sensor.Question{Why: &why})
	return strings.TrimSuffix(why.Method, " query")
}

func (d *describer) signal(s sensor.Signal) signal {
	out := signal{Object: orNull(d.SignalName(s)), Strength: s.Strength, Distance: s.Distance + 0, Point: s.Point, Normal: s.Normal, Enemy: s.Enemy}
	s.AsPart = true
	if s.Collider >= 0 {
		out.Collider = d.SignalName(s)
	}
	return out
}
