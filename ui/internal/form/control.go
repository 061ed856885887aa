package form

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/model"
)

// optional shows a single value's control, after a tick box if it can be off.
func (f *Form) optional(n Node) {
	if n.Decl.Optional {
		on := !n.Off()
		f.c.Scope("set", func() {
			if f.c.Checkbox("", &on).Changed {
				f.Switch(n, on)
			}
		})
	}
	if n.Off() {
		f.c.Flex(1)
		f.c.Label("Unset", imui.Style{Color: assets.TextFaint})
	} else {
		f.control(n)
	}
}

// Switch turns an optional setting on or off, with no override where it would be so anyway.
func (f *Form) Switch(n Node, on bool) {
	f.change(click, n, func(root string, i int) model.Tunings {
		path, v := f.scene.Path(root, n.Path), setting.Value{}
		switch inherited := !isOff(f.lookup(path).Inherited) && n.whole().Path == n.Path; {
		case on != isOff(n.Values[i]):
			return nil
		case on && !inherited:
			v = f.Sample(n)
		case !on && inherited:
			v = setting.BoolValue(false)
		}
		return model.Tunings{{Name: path, Value: v}}
	})
}

func (f *Form) control(n Node) {
	c, v := f.c, n.Value()
	switch n.Decl.Kind {
	case setting.KindBool:
		e := c.Checkbox("", &v.Bool)
		f.edit(e, n, setting.BoolValue(v.Bool))
		c.Spacer()
	case setting.KindInt, setting.KindFloat:
		f.number(n)
	case setting.KindVec:
		f.vector(n)
	case setting.KindChoice:
		f.pick(n, n.Decl.Options, false)
	case setting.KindLayer:
		f.pick(n, f.scene.Layers, true)
	case setting.KindMask:
		f.several(n, f.scene.Layers)
	case setting.KindText:
		f.text(n)
	default:
		f.raw(n)
	}
}

const noneWord = "none"

func unitOf(d *setting.Decl) string { return strings.ReplaceAll(d.Unit, "deg", "°") }

func rangeOf(d *setting.Decl) imui.Range {
	r := imui.Range{Unit: unitOf(d), Whole: d.Kind == setting.KindInt, Lowest: -d.Limit(), Highest: d.Limit()}
	if low := cmp.Or(d.Min, d.Above); low != nil {
		r.Lowest = *low
	}
	if d.Max != nil {
		r.Highest = *d.Max
	}
	if d.Soft != nil {
		r.Min, r.Max = d.Soft[0], d.Soft[1]
	} else if d.Max != nil && cmp.Or(d.Min, d.Above) != nil {
		r.Min, r.Max = r.Lowest, r.Highest
	}
	if d.Above != nil && r.Min == *d.Above && r.Max > r.Min {
		r.Min += math.Pow(10, math.Floor(math.Log10((r.Max-r.Min)/50)))
	}
	return r
}

// number shows a slider, or a drop-down while the value is one of the setting's words.
func (f *Form) number(n Node) {
	c, v, words := f.c, n.Value(), n.Decl.Words.Names()
	if v.Form == setting.IsText {
		i := slices.Index(words, v.Text)
		if c.Dropdown("", &i, append(words, "a number")).Changed {
			if i < len(words) {
				f.Set(n, setting.TextValue(words[i]))
			} else {
				f.Set(n, sampleNumber(n.Decl))
			}
		}
		return
	}
	e := c.Slider("", &v.Number, rangeOf(n.Decl))
	f.edit(e, n, setting.NumberValue(v.Number))
	if len(words) > 0 {
		f.suggest(words, func(word string) { f.Set(n, setting.TextValue(word)) })
	}
}

// suggest shows a small menu of words.
func (f *Form) suggest(words []string, chosen func(string)) {
	const most = 20
	f.c.MenuButton("Choose", imui.IconChevronDown, func() {
		for _, word := range words[:min(len(words), most)] {
			f.c.MenuItem(imui.Command{Name: word, Run: func() { chosen(word) }})
		}
	})
}

// vector edits X and Y apart, so that several things can be lined up on one.
func (f *Form) vector(n Node) {
	for axis, name := range []string{"x", "y"} {
		part := n.Child([]string{"0", "1"}[axis])
		x := part.Value().Number
		r := imui.Range{Prefix: strings.ToUpper(name), Unit: unitOf(n.Decl)}
		var e imui.Edit
		f.c.Mixed(part.Mixed(), func() { e = f.c.Number(name, &x, r) })
		f.change(e, n, func(root string, i int) model.Tunings {
			return model.Tunings{{Name: f.scene.Path(root, n.Path), Value: n.Values[i].With([]string{part.Name}, setting.NumberValue(x))}}
		})
	}
}

// pick chooses one word. One that may be unset has none as its first choice.
func (f *Form) pick(n Node, options []string, mayUnset bool) {
	word := n.Value().Text
	unset := word == "" || n.Decl.Kind == setting.KindLayer && word == noneWord
	if !unset && !slices.Contains(options, word) {
		options = append(slices.Clip(options), word)
	}
	i := slices.Index(options, word)
	if mayUnset {
		label := noneWord
		if slices.Contains(options, label) { // an object may be called that
			label = "(none)"
		}
		i, options = i+1, append([]string{label}, options...)
	}
	if !f.c.Dropdown("", &i, options).Changed {
		return
	}
	v := setting.TextValue(options[i])
	if mayUnset && i == 0 {
		v = f.blank(n)
	}
	if n.Name == "key" && f.chosen(n) {
		n = *n.parent
		v = f.fitClaim(compact(n.Decl, n.Value(), setting.Names{}).With([]string{"key"}, v))
	}
	f.Set(n, v)
}

// blank returns what empties a name: nothing, unless an inherited one must be covered.
func (f *Form) blank(n Node) setting.Value {
	switch inherited := f.Found(n).Inherited.Text; {
	case inherited == "" || inherited == noneWord && n.Decl.Kind == setting.KindLayer || n.whole().Path != n.Path:
		return setting.Value{}
	case n.Decl.Kind == setting.KindLayer:
		return setting.TextValue(noneWord)
	}
	return setting.TextValue("")
}

func wordsOf(v setting.Value) (words []string) {
	for _, item := range v.List {
		word, _ := item.Word()
		words = append(words, word)
	}
	return words
}

func wordList(words []string) setting.Value {
	list := setting.ListValue()
	for _, word := range words {
		list.List = append(list.List, setting.TextValue(word))
	}
	return list
}

// several ticks any number of words.
func (f *Form) several(n Node, options []string) {
	have := wordsOf(n.Value())
	for _, word := range have {
		if !slices.Contains(options, word) {
			options = append(slices.Clip(options), word)
		}
	}
	picked := make([]bool, len(options))
	for i, option := range options {
		picked[i] = n.Value().Text == "all" || slices.Contains(have, option)
	}
	if f.c.MultiPick("", picked, options).Changed {
		var words []string
		for i, on := range picked {
			if on {
				words = append(words, options[i])
			}
		}
		f.Set(n, wordList(words))
	}
}

func (f *Form) text(n Node) {
	known, closed := f.known(n, n.Decl.Ref)
	if closed {
		f.pick(n, known, !n.Decl.Required && !n.in(setting.KindList))
	} else {
		f.freeText(n, "", known)
	}
}

func (f *Form) freeText(n Node, placeholder string, known []string) {
	text := n.Value().Text
	if f.c.TextField("", &text, imui.TextOptions{Placeholder: placeholder, Invalid: f.refusal(n) != ""}).Changed {
		v := setting.TextValue(text)
		if text == "" && !n.Decl.Required && !n.in(setting.KindList) {
			v = f.blank(n)
		}
		f.Set(n, v)
	}
	if len(known) > 0 {
		f.suggest(known, func(word string) { f.Set(n, setting.TextValue(word)) })
	}
}

// Wire shows the key that a sensor's output writes to. n is its entry in outputs, which need not be there yet.
func (f *Form) Wire(n Node, unwired string, out sensor.Output) {
	var fitting []string
	for _, key := range f.Subject().Keys {
		if key.Value.Type == out.Type {
			fitting = append(fitting, key.Name)
		}
	}
	n.Decl = &setting.Decl{Kind: setting.KindText, Help: fmt.Sprintf("%s\nThe key for this %v output.", out.Help, out.Type)}
	n.parent = nil // it is reverted, not removed
	f.row(n, func() { f.freeText(n, unwired, fitting) })
}

// nameList edits a list of names: by ticking them if they must exist, and otherwise as text with commas.
func (f *Form) nameList(n Node) {
	known, closed := f.known(n, n.Decl.Elem.Ref)
	if closed {
		f.several(n, known)
		return
	}
	have := wordsOf(n.Value())
	text := strings.Join(have, ", ")
	if f.c.TextField("", &text, imui.TextOptions{Placeholder: "None"}).Changed {
		var words []string
		for word := range strings.SplitSeq(text, ",") {
			word = strings.TrimSpace(word)
			if word != "" {
				words = append(words, word)
			}
		}
		f.Set(n, wordList(words))
	}
	known = slices.DeleteFunc(slices.Clone(known), func(word string) bool { return slices.Contains(have, word) })
	if len(known) > 0 {
		f.suggest(known, func(word string) { f.Set(n, wordList(append(have, word))) })
	}
}

// raw edits a value of any type, as a scene file would write it.
func (f *Form) raw(n Node) {
	text := ""
	if n.Value().Form != setting.IsNull {
		text = n.Value().String()
	}
	if !f.c.TextField("", &text, imui.TextOptions{Mono: true, Placeholder: "Unset"}).Changed {
		return
	}
	if v, err := scenes.ParseValue(text); err != nil {
		f.refuse(n, err)
	} else {
		f.Set(n, v)
	}
}

var shapeForms = []string{noneWord, "circle", "box", "capsule", "polygon", "polyline"}

func shapeForm(v setting.Value) string {
	if len(v.Map) == 0 {
		return noneWord
	}
	return v.Map[0].Key
}

// shape shows which form a shape has, and then that form's own settings.
func (f *Form) shape(n Node) {
	form := shapeForm(n.Value())
	differ := slices.ContainsFunc(n.Values, func(v setting.Value) bool { return shapeForm(v) != form })
	f.row(n, func() {
		i := slices.Index(shapeForms, form)
		var e imui.Edit
		f.c.Mixed(differ, func() { e = f.c.Dropdown("", &i, shapeForms) })
		f.change(e, n, func(root string, k int) model.Tunings {
			return model.Tunings{{Name: f.scene.Path(root, n.Path), Value: f.reshaped(n, k, shapeForms[i])}}
		})
	})
	if form == noneWord || differ {
		return
	}
	f.c.Scope(n.Name, func() {
		f.c.Indent(func() {
			search := f.Search
			f.Search = ""
			if form == "capsule" {
				f.fields(n.Child(form))
			} else {
				f.Show(n.Child(form))
			}
			f.Search = search
		})
	})
}

// reshaped returns a shape of another form, of about the size that a root's has.
func (f *Form) reshaped(n Node, root int, form string) setting.Value {
	var was geom.Shape
	half := geom.V(0.5, 0.5)
	if setting.Decode(n.Decl, n.Values[root], setting.Names{}, &was) == nil && was.Kind != geom.None {
		size := was.Bounds(geom.Pose{}).Size()
		half = geom.V(model.Round(max(size.X, 0.2)/2), model.Round(max(size.Y, 0.2)/2))
	}
	r := min(half.X, half.Y)
	return setting.ShapeValue(map[string]geom.Shape{
		"circle": geom.NewCircle(r), "box": geom.NewBox(2*half.X, 2*half.Y), "capsule": geom.NewCapsule(r, model.Round(max(2*(half.X-r), r))),
		"polygon":  geom.NewPolygon([]geom.Vec{half.Neg(), geom.V(half.X, -half.Y), half, geom.V(-half.X, half.Y)}),
		"polyline": geom.NewPolyline([]geom.Vec{geom.V(-half.X, 0), geom.V(half.X, 0)}),
	}[form])
}

// curve shows the presets, and the curve itself to drag unless it is none.
func (f *Form) curve(n Node) {
	const custom = "custom"
	var points setting.Curve
	_ = setting.Decode(n.Decl, n.Value(), setting.Names{}, &points) // the scene has checked it
	asValue := func(points []geom.Vec) setting.Value {
		list := setting.ListValue()
		for _, p := range points {
			list.List = append(list.List, setting.VecValue(geom.V(model.Round(p.X), model.Round(p.Y))))
		}
		return list
	}
	f.row(n, func() {
		options := append(setting.CurvePresets().Names(), custom)
		word := cmp.Or(n.Value().Text, custom)
		if len(points) == 0 {
			word = noneWord
		}
		if i := slices.Index(options, word); !f.c.Dropdown("", &i, options).Changed {
			return
		} else if options[i] != custom {
			f.Set(n, setting.TextValue(options[i]))
		} else {
			f.Set(n, asValue([]geom.Vec{{Y: points.At(0)}, {X: 0.5, Y: points.At(0.5)}, {X: 1, Y: points.At(1)}}))
		}
	})
	if len(points) == 0 || n.Mixed() {
		return
	}
	f.c.Scope(n.Name, func() {
		shown, window := []geom.Vec(points), geom.Rect{Max: geom.V(1, 1)}
		for _, p := range points {
			window = window.Include(p)
		}
		e := f.c.Curve("curve", &shown, window)
		f.edit(e, n, asValue(shown))
	})
}
