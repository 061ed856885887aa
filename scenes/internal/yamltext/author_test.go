package yamltext

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"sightline/ai/setting"
)

// author writes random documents in a mix of every style, and random values.
type author struct {
	*rand.Rand
	serial        int
	links         bool // use anchors, aliases and merge keys
	anchors, maps []string
}

func newAuthor(seed uint64) *author {
	return &author{Rand: rand.New(rand.NewPCG(seed, 1)), links: seed%3 == 0}
}

func (a *author) oneIn(n int) bool { return a.IntN(n) == 0 }

func (a *author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

func (a *author) unique(prefix string) string {
	a.serial++
	return prefix + strconv.Itoa(a.serial) + "_"
}

func (a *author) document() string {
	if a.oneIn(5) {
		v := setting.MapValue(setting.Entry{Key: "a", Value: a.value(3)}, setting.Entry{Key: "b", Value: a.value(3)})
		raw, _ := json.MarshalIndent(v, "", a.pick("  ", "\t", "    "))
		compact, _ := json.Marshal(v)
		return a.pick(string(raw), string(compact), Format(v, true))
	}
	text := a.pick("", "", "# "+a.unique("note")+"\n\n", "---\n") + a.blockMap("", 3) + a.pick("\n", "\n", "", "\n\n# "+a.unique("note")+"\n")
	return strings.ReplaceAll(text, "\n", a.pick("\n", "\n", "\r\n", "\r"))
}

func (a *author) comment() string {
	if a.oneIn(4) {
		return "  # " + a.unique("tail")
	}
	return ""
}

// nextLine ends a line and starts another, at times with more lines between.
func (a *author) nextLine(indent string) string {
	return a.pick("", "", "", "", "\n", "\n"+indent+"# "+a.unique("note"), "\n\n# "+a.unique("note")+"\n") + "\n" + indent
}

func (a *author) keys() []string {
	all := []string{"id", "at", "on", `"two words"`, "'q'", "é", "a.b"}
	a.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	keys := all[:1+a.IntN(4)]
	if len(a.maps) > 0 && a.oneIn(3) {
		keys[a.IntN(len(keys))] = "<<"
	}
	return keys
}

func (a *author) mergeSource() string {
	one := "*" + a.pick(a.maps...)
	return a.pick(one, one, "["+one+", *"+a.pick(a.maps...)+"]")
}

func (a *author) blockMap(indent string, depth int) string {
	var b strings.Builder
	for i, key := range a.keys() {
		if i > 0 {
			b.WriteString(a.nextLine(indent))
		}
		if key == "<<" {
			b.WriteString("<<: " + a.mergeSource())
		} else {
			b.WriteString(key + ":" + a.blockValue(indent, depth-1, true))
		}
	}
	return b.String()
}

func (a *author) blockList(indent string, depth int) string {
	text := "-" + a.blockValue(indent, depth-1, false)
	for range a.IntN(4) {
		text += a.nextLine(indent) + "-" + a.blockValue(indent, depth-1, false)
	}
	return text
}

// anchored at times puts an anchor before what write returns.
func (a *author) anchored(isMap bool, write func() string) string {
	if !a.links || !a.oneIn(3) {
		return write()
	}
	name, text := a.unique("n"), write()
	if a.anchors = append(a.anchors, name); isMap {
		a.maps = append(a.maps, name)
	}
	return " &" + name + text
}

func (a *author) blockValue(indent string, depth int, afterKey bool) string {
	inner := indent + a.pick("  ", "    ")
	switch choice := a.IntN(12); {
	case depth > 0 && choice < 3 && !afterKey:
		return " " + []func(string, int) string{a.blockMap, a.blockMap, a.blockList}[choice](indent+"  ", depth)
	case depth > 0 && choice < 2:
		return a.anchored(true, func() string { return a.comment() + a.nextLine(inner) + a.blockMap(inner, depth) })
	case depth > 0 && choice < 5:
		if afterKey {
			inner = a.pick(inner, indent)
		}
		return a.anchored(false, func() string { return a.comment() + a.nextLine(inner) + a.blockList(inner, depth) })
	case choice == 5 && a.oneIn(2):
		return " " + a.pick("|", ">", "|-", ">-") + a.comment() + "\n" + inner + "first\n" + a.pick("", "\n") + inner + "second"
	case choice == 5:
		return a.pick("", " long\n"+inner+"text", " \"long\n"+inner+"text\"") + a.comment()
	}
	return a.flow(inner, depth) + a.comment()
}

// flow writes a space and then a value in flow style.
func (a *author) flow(indent string, depth int) string {
	switch choice := a.IntN(5); {
	case len(a.anchors) > 0 && a.oneIn(5):
		return " *" + a.pick(a.anchors...)
	case depth >= 0 && choice < 2:
		return a.anchored(choice == 0, func() string { return a.flowCollection(indent, depth, choice == 0) })
	}
	return a.anchored(false, func() string {
		return " " + a.pick("1", "-2.50", "007", "true", "null", "wall", "no", "two words", "'it''s'", `"a\tb"`, "ünï", "[]", "{}", "!!str 5")
	})
}

func (a *author) flowCollection(indent string, depth int, isMap bool) string {
	keys, layout := a.keys(), a.IntN(5)
	var b strings.Builder
	for i, key := range keys {
		if layout == 0 || layout == 1 && i > 0 && a.oneIn(2) {
			b.WriteString(a.comment() + a.nextLine(indent))
		} else if i > 0 || layout == 2 {
			b.WriteString(" ")
		}
		switch {
		case !isMap:
			b.WriteString(a.flow(indent+"  ", depth-1)[1:])
		case key == "<<":
			b.WriteString("<<: " + a.mergeSource())
		default:
			b.WriteString(key + ":" + a.flow(indent+"  ", depth-1))
		}
		if i+1 < len(keys) || a.oneIn(5) {
			b.WriteString(",")
		}
	}
	if layout == 0 {
		b.WriteString(a.comment() + a.nextLine(indent))
	}
	if isMap {
		return fmt.Sprintf(" {%s}", &b)
	}
	return fmt.Sprintf(" [%s]", &b)
}

func (a *author) word() string {
	return a.pick("id", "at", "x", "wall", "on", "", "12", "true", "a: b", "a #b", "- a", "it's", `"`, "x,y", "*", "<<", "é", " a", "“a”", "a\u00a0", "1\n2", "1\n\n2\n", `C:\a`, "?")
}

func (a *author) value(depth int) setting.Value {
	switch choice := a.IntN(8); {
	case depth > 0 && choice < 2:
		v := setting.ListValue()
		for range a.IntN(4) {
			v.List = append(v.List, a.value(depth-1))
		}
		return v
	case depth > 0 && choice < 5:
		v := setting.MapValue()
		for range a.IntN(5) {
			v = v.With([]string{a.word()}, a.value(depth-1))
		}
		return v
	case choice%2 == 0:
		return setting.TextValue(a.word())
	case a.oneIn(4):
		return []setting.Value{{}, setting.BoolValue(true), setting.NumberValue(1e-20)}[a.IntN(3)]
	}
	return setting.NumberValue(float64(a.IntN(2000)-1000) / 8)
}

// path leads to a random part of v, and is empty only if v has none.
func (a *author) path(v setting.Value) (path []string) {
	for size(v) > 0 && (path == nil || !a.oneIn(4)) {
		i := a.IntN(size(v))
		step := strconv.Itoa(i)
		if isMap(v) {
			step = v.Map[i].Key
		}
		path, v = append(path, step), item(v, i)
	}
	return path
}
