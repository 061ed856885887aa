package scenes

// A scene takes the layers, archetypes, attitudes and variants of the files that it includes. Loading writes them
// into the scene's source, so nothing later knows of the files, and a bundle never reads one.
//
// The files form a stack: each comes after those that it includes, and counts once. A later one wins, field by field.

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sightline/ai/setting"
)

// maxIncludes bounds the files that one scene includes, at any depth.
const maxIncludes = 200

type includeSettings struct {
	Include []string `help:"Files whose layers, archetypes, attitudes and variants the scene takes. A later file wins over an earlier, and the scene over both, field by field."`
}

var includeDecl = setting.Of[includeSettings]()

// sharedKeys are the top-level settings that an include brings.
var sharedKeys = []string{"layers", "archetypes", "attitudes", "variants"}

// included is one file of the stack.
type included struct {
	name string // from the scene's folder, with slashes
	doc  *Document
}

// openInclude returns a file that is named from the scene's folder.
func (o Options) openInclude(name string) (*Document, error) {
	if o.document != nil {
		return o.document.openInclude(name)
	}
	if o.ReadFile == nil {
		return nil, errors.New("it is not part of this scene")
	}
	raw, err := o.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return ParseDocument(name, raw)
}

// includeStack returns the files that a scene includes, lowest first.
func (r *resolver) includeStack(source setting.Value) (stack []included) {
	dir, opened := filepath.Dir(source.Pos.File), 0
	seen := map[string]bool{}
	var visit func(from string, source setting.Value, chain []string)
	visit = func(from string, source setting.Value, chain []string) {
		for i, written := range r.includeNames(source) {
			at, name := posOf(source, "include", fmt.Sprint(i)), nameFrom(from, written)
			file := absolute(besideScene(dir, name))
			if start := slices.Index(chain, file); start >= 0 {
				r.refuse(owner{}, at, "include", "files include each other in a cycle: %s", cycleText(baseNames(chain[start:])))
				continue
			}
			if seen[file] {
				continue
			}
			seen[file] = true
			opened++
			if !r.within(at, opened, maxIncludes, "included files") {
				return
			}
			doc, err := r.options.openInclude(name)
			if err != nil {
				r.refuseInclude(at, written, besideScene(dir, name), err)
			} else if r.checkIncluded(doc.Value()) {
				visit(name, doc.Value(), append(slices.Clip(chain), file))
				stack = append(stack, included{name, doc})
			}
		}
	}
	visit("", source, []string{absolute(source.Pos.File)})
	return stack
}

func (r *resolver) includeNames(source setting.Value) []string {
	var named includeSettings
	problems := setting.DecodeFields(includeDecl, []setting.Entry{{Key: "include", Value: field(source, "include")}}, setting.Names{}, &named)
	r.report(owner{}, problems...)
	if len(problems) > 0 {
		return nil
	}
	return named.Include
}

func (r *resolver) refuseInclude(at setting.Pos, written, file string, err error) {
	problems, unreadable := errors.AsType[setting.Problems](err)
	switch {
	case unreadable:
		r.report(owner{}, problems...)
	case errors.Is(err, fs.ErrNotExist):
		r.refuse(owner{}, at, "include", "can't include %q: there is no file %s; a path starts from the folder of the file that names it", written, file)
	default:
		r.refuse(owner{}, at, "include", "can't include %q: %v", written, err)
	}
}

// checkIncluded reports what would be lost with no word: a mistyped key, or one of the wrong form.
func (r *resolver) checkIncluded(source setting.Value) bool {
	if source.Form != setting.IsMap {
		r.refuse(owner{}, source.Pos, "include", "an included file is a map with %s, not %s", setting.OneOf(sharedKeys), source.Brief())
		return false
	}
	if err := checkVersion(source); err != nil {
		r.report(owner{}, asProblems(err)...)
		return false
	}
	for _, e := range source.Map {
		switch {
		case fileDecl.Field(e.Key) == nil:
			r.refuse(owner{}, e.KeyPos, e.Key, "unknown setting %q%s", e.Key, setting.Hint(e.Key, fileDecl.FieldNames()))
		case !slices.Contains(sharedKeys, e.Key) || e.Value.Form == setting.IsNull:
		case e.Key == "layers":
			r.report(owner{}, setting.Decode(settingsDecl.Field("layers"), e.Value, setting.Names{}, new([]string))...)
		case e.Value.Form != setting.IsMap:
			r.refuse(owner{}, e.Value.Pos, e.Key, "%s must be a map of names to settings, not %s", e.Key, e.Value.Brief())
		}
	}
	return true
}

// withIncludes returns source with what its included files give written out in it. It is not ok when one cannot be
// read, as then every mention of its archetypes would be reported too.
func (r *resolver) withIncludes(source setting.Value) (_ setting.Value, ok bool) {
	stack := r.includeStack(source)
	if r.faults > 0 {
		return source, false
	}
	source = source.Without([]string{"include"})
	if len(stack) == 0 {
		return source, true
	}
	for _, key := range sharedKeys {
		var merged setting.Value
		for _, file := range stack {
			given := renameScripts(field(file.doc.Value(), key), []string{key}, func(script string) string { return nameFrom(file.name, script) })
			merged = r.mergeShared(key, merged, given)
		}
		source = withOrWithout(source, key, r.mergeShared(key, merged, field(source, key)))
	}
	return source, true
}

// mergeShared lays one file's top-level setting over another's. What has the wrong form stays, to be reported.
func (r *resolver) mergeShared(key string, under, over setting.Value) setting.Value {
	switch {
	case key == "layers":
		return mergeLayers(under, over)
	case key == "variants":
		return setting.Merge(settingsDecl.Field(key), under, over)
	case key != "archetypes" || under.Form != setting.IsMap || over.Form != setting.IsMap:
		return mergeMaps(under, over)
	}
	merged := slices.Clone(under.Map)
	for _, e := range over.Map {
		i := slices.IndexFunc(under.Map, func(u setting.Entry) bool { return u.Key == e.Key })
		if i < 0 {
			merged = append(merged, e)
			continue
		}
		below := merged[i].Value
		merged[i].Value = setting.Merge(archetypeDecl, below, e.Value)
		for _, name := range []string{"sensors", "keys"} {
			if own := field(e.Value, name); own.Form != setting.IsNull {
				spelledOut := r.mergeField(name, setting.Value{}, field(below, name))
				merged[i].Value = merged[i].Value.With([]string{name}, r.mergeField(name, spelledOut, own))
			}
		}
	}
	over.Map = merged
	return over
}

// mergeField lays one value of an object's setting over another.
func (r *resolver) mergeField(name string, under, over setting.Value) setting.Value {
	switch name {
	case "sensors":
		return r.mergeSensors(under, over)
	case "keys":
		return setting.Merge(keysDecl, under, over)
	}
	return setting.Merge(objectDecl.Field(name), under, over)
}

// mergeLayers puts the shared layers first, so that they have the same numbers in every level.
func mergeLayers(under, over setting.Value) setting.Value {
	over = settingsDecl.Field("layers").Expand(over)
	if over.Form == setting.IsNull {
		return under
	}
	shared := func(layer setting.Value) bool { return slices.ContainsFunc(under.List, layer.Equal) }
	if over.Form == setting.IsList {
		over.List = slices.Concat(under.List, slices.DeleteFunc(slices.Clone(over.List), shared))
	}
	return over
}

// renameScripts returns v, which is at the path at, with another name for each script that it mentions.
func renameScripts(v setting.Value, at []string, rename func(string) string) setting.Value {
	for _, mention := range appendScriptMentions(nil, v, slices.Clip(at)) {
		name := field(v, mention[len(at):]...)
		name.Text = rename(name.Text)
		v = v.With(mention[len(at):], name)
	}
	return v
}

// nameFrom returns the scene's name for a file that another file names.
func nameFrom(file, written string) string {
	name := strings.ReplaceAll(written, `\`, "/")
	if filepath.IsAbs(written) {
		return name
	}
	return path.Join(path.Dir(file), name)
}

func absolute(file string) string {
	if abs, err := filepath.Abs(file); err == nil {
		return abs
	}
	return filepath.Clean(file)
}

func baseNames(files []string) []string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = filepath.Base(file)
	}
	return names
}
