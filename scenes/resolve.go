package scenes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/internal/page"
)

// Options say how a scene reaches what lies outside its own text.
type Options struct {
	// ReadFile returns a file that the scene names. If it is nil, naming a file is an error.
	ReadFile func(name string) ([]byte, error)

	levels   *levelReader // a document's, used in place of ReadFile for levels
	document *Document    // and for included files
}

var (
	objectDecl    = setting.Of[Object]()
	archetypeDecl = declareArchetype()
	settingsDecl  = setting.Of[Settings]()
	// fileDecl is the top level of a file. Its archetypes and objects are resolved apart from the rest.
	fileDecl = settingsDecl.WithField(includeDecl.Field("include")).WithField(levelDecl.Field("level")).WithField(levelDecl.Field("art")).
			WithField(&setting.Decl{Name: "archetypes", Kind: setting.KindAny, Help: "Settings that objects share, by name."}).
			WithField(&setting.Decl{Name: "objects", Kind: setting.KindAny, Help: "The things in the scene."}).
			WithField(&setting.Decl{Name: "$schema", Kind: setting.KindText, Help: "Where an editor finds the JSON Schema."})
)

// resolver builds a scene, or changes its own copy of one, and gathers the problems.
type resolver struct {
	scene   *Scene
	options Options
	// edited is set when live edits may have changed what parts, sensors and doors there are since the commands
	// and ignore lists that name them were checked.
	edited  bool
	loading bool // the scene is new, and not a change to another
	// replaying is set for what a recording holds, which passed the checks of its day.
	replaying bool
	// sampling is set while a variant is only tried. A factor then goes to the overrides that bound the rest.
	sampling bool
	// onlyChecks is set for a lone command, whose changes are taken back.
	onlyChecks bool

	problems setting.Problems
	reported map[setting.Problem]bool
	faults   int  // problems met, counting repeats
	stopped  bool // a limit was passed

	broken          map[string]bool // objects with problems, about which nothing more is checked
	brokenArchetype bool
	parts           map[string][]string // the names of each object's parts, for those that have been asked about
	rigs            map[rigKey]rigging
	inherited       int
	tileCells       int
	compared        int      // ids compared in search of suggestions
	rebuilt         int      // the work that changes have taken, in objects rebuilt or the like
	sensors, teams  []string // all their names, once asked for

	failedScripts map[string]error // by file, so that each is run once
	stale         *sensor.Kind     // of a script that is being reloaded

	sharesObjects bool      // scene.Objects must be copied before it changes
	replaced      []*Object // the objects that a change replaced
	alone         bool      // the change is to one object, which has nobody to share a rig with
	rewired       bool      // one of them has other sensors or keys
}

// Resolve gives the meaning of a scene's source. An error is a [setting.Problems] that lists them all in file order.
func Resolve(source setting.Value, o Options) (*Scene, error) {
	return (&resolver{options: o}).resolve(source, &Scene{})
}

func (r *resolver) resolve(source setting.Value, s *Scene) (*Scene, error) {
	if err := checkVersion(source); err != nil {
		return nil, err
	}
	r.scene, s.kinds = s, map[string]*sensor.Kind{}
	source, ok := r.withIncludes(source)
	if ok {
		source, ok = r.withLevel(source, s)
	}
	if !ok {
		return nil, r.err()
	}
	s.source, s.kinds = source.Without([]string{"archetypes"}).Without([]string{"objects"}), map[string]*sensor.Kind{}
	r.edited = s.recorded != nil
	r.broken, r.loading = map[string]bool{}, true
	r.readLayers()
	r.readView()
	r.listArchetypes(field(source, "archetypes"))
	r.listObjects(r.objectSources(source))
	if !r.stopped {
		r.buildArchetypes()
		r.buildObjects()
	}
	if !r.stopped {
		r.checkLeaders(r.scene.Objects)
		r.announceSpawns()
		problems := setting.Decode(fileDecl, r.scene.source, r.names(), &r.scene.Settings)
		r.checkSettings(problems, settingsDecl.FieldNames()...)
		r.checkVariants()
	}
	if err := r.err(); err != nil {
		return nil, err
	}
	r.scene.Warnings = append(r.scene.Warnings, warningsOf(r.scene)...)
	return r.scene, nil
}

// checkVersion refuses what is not a scene that this build can read, since any other complaint about it would mislead.
func checkVersion(source setting.Value) error {
	switch version := field(source, "sightline"); {
	case source.Form != setting.IsMap:
		return problemAt(source.Pos, fmt.Sprintf(`a scene is a map of settings that starts with "sightline: %d", not %s`, Version, source.Brief()))
	case version.Form == setting.IsNumber && version.Number > Version:
		return problemAt(version.Pos, fmt.Sprintf("this scene is in format version %v, and this build of Sightline reads up to version %d; use a newer build", version, Version))
	}
	return nil
}

// objectSources returns what the scene says of each object. Objects that come from elsewhere, such as a linked level,
// belong after the file's own. A bundle lists them all as its own.
func (r *resolver) objectSources(source setting.Value) []setting.Value {
	objects := field(source, "objects")
	if objects.Form != setting.IsNull && objects.Form != setting.IsList {
		r.refuse(owner{}, objects.Pos, "objects", "objects must be a list, such as [{id: gus, at: [0, 0]}], not %s", objects.Brief())
	}
	return objects.List
}

// listObjects gives every object its id and its place, so that settings can refer to objects not yet built.
func (r *resolver) listObjects(sources []setting.Value) {
	if len(sources) > maxObjects && !r.within(sources[maxObjects].Pos, len(sources), maxObjects, "objects") {
		return
	}
	objects := make([]*Object, 0, len(sources))
	taken := make(map[string]setting.Pos, len(sources))
	for i, source := range sources {
		if source.Form != setting.IsMap {
			r.refuse(owner{}, source.Pos, "objects", "an object must be a map of settings, such as {id: gus, at: [0, 0]}, not %s", source.Brief())
			continue
		}
		o := &Object{Entry: i, Pos: source.Pos, source: source}
		objects = append(objects, o)
		given := field(source, "id")
		if id, ok := given.Word(); ok && r.claim(owner{}, taken, "object id", id, given.Pos) {
			o.ID = id
		}
	}
	for _, o := range objects {
		if o.ID != "" {
			continue
		}
		stem, _ := field(o.source, "archetype").Word()
		o.ID = stem + "-" + strconv.Itoa(o.Entry+1)
		if stem == "" || CheckID(o.ID) != nil {
			o.ID = "object-" + strconv.Itoa(o.Entry+1)
		}
		for _, clash := taken[o.ID]; clash; _, clash = taken[o.ID] {
			o.ID += "_"
		}
		taken[o.ID] = o.Pos
	}
	slices.SortFunc(objects, func(a, b *Object) int { return strings.Compare(a.ID, b.ID) })
	r.scene.Objects = objects
}

func (r *resolver) buildObjects() {
	for _, o := range r.scene.Objects {
		if r.stopped {
			return
		}
		faults := r.faults
		base := r.buildObject(o)
		if r.faults > faults || base.broken {
			r.broken[o.ID] = true
		}
		r.resize(o.Pos, size{}, o.size)
	}
}

// buildObject fills in an object from its id, its source and its archetype, which it returns.
func (r *resolver) buildObject(o *Object) *archetype {
	page.Yield()
	id, entry, source := o.ID, o.Entry, o.source
	base := r.scene.archetypes.under(source, "archetype")
	fields := source.Map
	for _, name := range base.incomplete {
		if _, given := source.Get(name); !given {
			fields = append(slices.Clip(fields), setting.Entry{Key: name, KeyPos: source.Pos})
		}
	}
	*o = base.object
	r.override(o, owner{name: id}, base, source, fields)
	o.ID, o.Entry, o.Pos, o.source = id, entry, source.Pos, source
	return base
}

// Index returns the place of an object in s.Objects. Its body id is one more.
func (s *Scene) Index(id string) (int, bool) {
	if i, ok := s.findSpawned(id); ok {
		return s.spawned[i], true
	}
	loaded := s.Objects[:len(s.Objects)-len(s.spawned)]
	return slices.BinarySearchFunc(loaded, id, func(o *Object, id string) int { return strings.Compare(o.ID, id) })
}

// object returns the object with an id, or nil.
func (s *Scene) object(id string) *Object {
	if i, ok := s.Index(id); ok {
		return s.Objects[i]
	}
	return nil
}

// owner is the object or archetype that a problem is in. The zero owner is the scene.
type owner struct {
	name      string
	archetype bool
	part      string // the path within it to what is being read, if that is not the whole
}

func (w owner) in(part string) owner {
	w.part = part
	return w
}

// report records problems. One that an archetype has is not repeated for the objects that inherit it.
func (r *resolver) report(w owner, problems ...setting.Problem) {
	for _, p := range problems {
		r.faults++
		p.Path = joinPath(w.part, p.Path)
		if r.stopped || r.reported[p] {
			continue
		}
		if r.reported == nil {
			r.reported = map[setting.Problem]bool{}
		}
		r.reported[p] = true
		if where := joinPath(w.name, w.part); where != "" {
			p.Message = where + ": " + p.Message
		}
		p.Path = joinPath(w.name, p.Path)
		if w.archetype {
			p.Message = "archetype " + p.Message
		} else {
			p.Object = w.name
		}
		r.problems = append(r.problems, p)
		r.stopped = len(r.problems) >= setting.MaxProblems
	}
}

// fail reports a failed check. It does not stop a recording from being viewed.
func (r *resolver) fail(w owner, at setting.Pos, path, format string, args ...any) {
	r.overlookable(func() { r.refuse(w, at, path, format, args...) })
}

// refuse reports a problem with which a scene can't even be viewed. It is not for anything that a release took.
func (r *resolver) refuse(w owner, at setting.Pos, path, format string, args ...any) {
	r.report(w, setting.Problem{Pos: at, Path: path, Message: fmt.Sprintf(format, args...)})
}

func (r *resolver) err() error {
	r.problems.Sort()
	if len(r.problems) >= setting.MaxProblems {
		return append(r.problems, setting.Problem{Message: fmt.Sprintf("checking stopped after %d problems", setting.MaxProblems)})
	}
	return r.problems.Err()
}

// field returns what v has at a path, or null.
func field(v setting.Value, path ...string) setting.Value {
	found, _ := v.Get(path...)
	return found
}

// posOf returns the position of as much of a path as v has.
func posOf(v setting.Value, path ...string) setting.Pos {
	at := v.Pos
	for _, step := range path {
		v = field(v, step)
		at = cmp.Or(v.Pos, at)
	}
	return at
}

func joinPath(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "." + b
}

func isFalse(v setting.Value) bool { return v.Form == setting.IsBool && !v.Bool }
