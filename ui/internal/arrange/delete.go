package arrange

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/scenes"
	"sightline/ui/internal/rename"
)

// deletion gathers the places in a document that must go.
type deletion struct {
	source setting.Value
	scene  *scenes.Scene
	doomed map[string]doom // by key of the path
}

type doom struct {
	path []string
	what string // for the user; empty for the things themselves
}

// Delete removes things, and whatever could not stand without them, which it returns.
func Delete(doc *scenes.Document, scene *scenes.Scene, things []Thing) (loss Loss, err error) {
	d := &deletion{source: doc.Value(), scene: scene, doomed: map[string]doom{}}
	gone := map[string]bool{}
	for _, t := range things {
		if t.Object != nil && fromLevel(scene, t.Root) {
			return loss, fmt.Errorf("%s comes from the linked level: delete it there, or turn off its present setting", t.Root)
		}
		if id, isLight := strings.CutPrefix(t.Root, Lights+"."); isLight && scene.Level != nil && slices.Contains(scene.Level.Report.Lights, id) {
			return Loss{}, fmt.Errorf("%s comes from the linked level: delete it there, or turn it off", id)
		}
		gone[t.Root], gone[t.List+"."+strconv.Itoa(t.Index)] = true, true
		d.drop("", entry(t.List, t.Index)...)
		if t.List == Objects || t.List == Lights {
			loss.things = append(loss.things, t.Root)
		}
	}
	references := rename.References(doc, scene)
	for _, r := range references {
		if gone[r.Root] {
			d.reference(r.Path)
		}
	}
	d.dependants(gone)
	d.emptied()
	if err := d.keepNames(doc, references, gone); err != nil {
		return loss, err
	}
	if loss.Counts, err = d.apply(doc); err == nil {
		loss.wounded = d.wounds(doc.Value(), references)
	}
	return loss, err
}

func key(path []string) string { return strings.Join(path, "\x00") }

func (d *deletion) drop(what string, path ...string) {
	if _, already := d.doomed[key(path)]; !already {
		d.doomed[key(path)] = doom{slices.Clone(path), what}
	}
}

// reference dooms the least that holds a reference.
func (d *deletion) reference(path []string) {
	switch {
	case path[0] == "expect":
		d.drop("check", path[:2]...)
	case path[0] == Lights:
		d.drop("carried light", path[:2]...)
	case path[0] == "script":
		d.command("script line", path, 2)
	case path[0] == "on" && path[2] == "do":
		depth := 3
		if valueAt(d.source, path[:3]...).Form == setting.IsList {
			depth++
		}
		d.command("rule command", path, depth)
	case path[0] == "on":
		d.drop("rule", path[:2]...)
	case path[2] == "party":
		d.drop("party membership", path[:3]...)
	default:
		d.drop("other mention", path...)
	}
}

// command deals with a reference in the command that the first steps of a path lead to.
func (d *deletion) command(what string, path []string, depth int) {
	_, placed := d.source.Get(append(slices.Clone(path[:depth+1]), "position")...)
	switch name := path[depth]; {
	case name == "set":
		d.drop("scripted setting", path[:depth+2]...)
	case path[len(path)-1] == "source" && (name == "damage" || name == "heal" || placed):
		d.drop("other mention", path...)
	default:
		d.drop(what, path[:depth]...)
	}
}

// dependants dooms what leans on a deleted object without a declared reference to it.
func (d *deletion) dependants(gone map[string]bool) {
	for _, o := range d.scene.Objects {
		if _, written := d.source.Get(entry(Objects, o.Entry, "party")...); written && o.Party != nil && gone[o.Party.Leader] {
			d.drop("party membership", entry(Objects, o.Entry, "party")...)
		}
	}
}

// emptied dooms the commands and rules that would be left with nothing to do.
func (d *deletion) emptied() {
	doomed := func(path []string, step string) bool {
		_, ok := d.doomed[key(append(slices.Clip(path), step))]
		return ok
	}
	command := func(what string, path []string) {
		path = append(slices.Clip(path), "set")
		set := valueAt(d.source, path...).Map
		if len(set) > 0 && !slices.ContainsFunc(set, func(e setting.Entry) bool { return !doomed(path, e.Key) }) {
			d.drop(what, path[:len(path)-1]...)
		}
	}
	for i := range d.scene.Script {
		command("script line", entry("script", i))
	}
	for i, rule := range d.scene.On {
		do, left := entry("on", i, "do"), 0
		command("rule command", do)
		for j := range rule.Do {
			if command("rule command", append(slices.Clip(do), strconv.Itoa(j))); !doomed(do, strconv.Itoa(j)) {
				left++
			}
		}
		if left == 0 || doomed(do[:2], "do") {
			d.drop("rule", do[:2]...)
		}
	}
}

// keepNames mends the references to survivors that are named by their place in a list, which is about to change.
func (d *deletion) keepNames(doc *scenes.Document, references []rename.Reference, gone map[string]bool) (err error) {
	for _, r := range references {
		if gone[r.Root] || err != nil || d.covered(r.Path, len(r.Path)) {
			continue
		}
		index, isLight := strings.CutPrefix(r.Root, Lights+".")
		if i, isObject := d.scene.Index(r.Root); isObject {
			if o := valueAt(doc.Value(), entry(Objects, d.scene.Objects[i].Entry)...); o.Form == setting.IsMap && wordAt(o, "id") == "" {
				err = doc.Set(entry(Objects, d.scene.Objects[i].Entry, "id"), setting.TextValue(r.Root))
			}
		} else if n, notNumber := strconv.Atoi(index); isLight && notNumber == nil {
			now := n
			for before := range n {
				if gone[Lights+"."+strconv.Itoa(before)] {
					now--
				}
			}
			if now != n {
				err = doc.Rename(r.Path, strings.Replace(r.Path[len(r.Path)-1], r.Root, Lights+"."+strconv.Itoa(now), 1))
			}
		}
	}
	return err
}

// covered reports whether any start of a path, of at most some steps, is doomed.
func (d *deletion) covered(path []string, steps int) bool {
	for n := 1; n <= steps; n++ {
		if _, ok := d.doomed[key(path[:n])]; ok {
			return true
		}
	}
	return false
}

// apply deletes all that is doomed in one edit, since each takes time in proportion to the text.
func (d *deletion) apply(doc *scenes.Document) (also []string, err error) {
	var paths [][]string
	counts := map[string]int{}
	for _, k := range slices.Sorted(maps.Keys(d.doomed)) {
		if doom := d.doomed[k]; !d.covered(doom.path, len(doom.path)-1) {
			paths = append(paths, doom.path)
			counts[doom.what]++
		}
	}
	if err := doc.Delete(paths...); err != nil {
		return nil, err
	}
	for _, what := range []string{"check", "script line", "scripted setting", "rule", "rule command", "party membership", "carried light", "other mention"} {
		if counts[what] > 0 {
			also = append(also, figure.Count(counts[what], what))
		}
	}
	return also, nil
}

// wounds compares the items that held anything doomed, other than the things themselves, with what is left of them.
func (d *deletion) wounds(after setting.Value, references []rename.Reference) (wounds []wound) {
	touched, needs := map[string]bool{}, map[string][]string{}
	for _, doom := range d.doomed {
		touched[key(doom.path[:2])] = true
	}
	for _, r := range references {
		if _, isObject := d.scene.Index(r.Root); isObject {
			needs[key(r.Path[:2])] = append(needs[key(r.Path[:2])], r.Root)
		}
	}
	note := func(list, name string, now setting.Value) {
		item := key([]string{list, name})
		if doom, went := d.doomed[item]; touched[item] && (!went || doom.what != "") {
			wounds = append(wounds, wound{list, name, valueAt(d.source, list, name), now, needs[item]})
		}
	}
	for _, top := range d.source.Map {
		for _, e := range top.Value.Map {
			note(top.Key, e.Key, valueAt(after, top.Key, e.Key))
		}
		left := valueAt(after, top.Key).List
		for i := range top.Value.List {
			var now setting.Value
			if _, went := d.doomed[key(entry(top.Key, i))]; !went {
				now, left = left[0], left[1:]
			}
			note(top.Key, strconv.Itoa(i), now)
		}
	}
	return wounds
}
