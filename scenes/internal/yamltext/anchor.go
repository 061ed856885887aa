package yamltext

import (
	"slices"
	"strings"

	"sightline/ai/setting"
)

// maxAnchors bounds the table of names, which costs more than the values do.
const maxAnchors = 200_000

// anchored is what an alias costs when it is expanded.
type anchored struct {
	node                 *node // nil until the value ends
	values, bytes, depth int
	mergeable            bool
}

// properties are a value's anchor and tag, and the parser's tallies at the anchor.
type properties struct {
	anchor                  *anchored
	tag                     string
	tagAt                   int
	values, copied, deepest int
}

// nameAt is the anchor, alias or tag name that starts at i.
func nameAt(text string, i int) string {
	end := i
	for end < len(text) && text[end] > ' ' && !isFlowSign(text[end]) {
		end++
	}
	return text[i:end]
}

// property reads an anchor or a tag, if one comes next.
func (p *parser) property(n *node, props *properties) bool {
	c := p.at(p.i)
	if c != '&' && c != '!' {
		return false
	}
	name := nameAt(p.text, p.i+1)
	switch {
	case c == '!' && !n.tagged:
		n.tagged, props.tag, props.tagAt = true, "!"+name, p.i
	case c == '!' || n.anchor != 0:
		p.fail(p.i, "a value takes one anchor and one tag at most")
	case name == "":
		p.fail(p.i, "& needs an anchor's name after it; if this is text, put it in quotes")
	case len(p.anchors) >= maxAnchors:
		p.fail(p.i, "more than the limit of %d anchors", maxAnchors)
	default:
		if p.anchors == nil {
			p.anchors = map[string]*anchored{}
		}
		if outer := p.anchors[name]; outer != nil && outer.node == nil {
			p.fail(p.i, "the anchor %s is inside another of the same name", excerpt(name))
		}
		n.anchor, n.linked = int32(p.i+1), true
		props.anchor, props.values, props.copied, props.deepest = &anchored{}, p.values, p.copied, p.deepest
		p.anchors[name], p.deepest = props.anchor, p.depth
	}
	p.take(p.i + 1 + len(name))
	return true
}

// finish settles a value's form, and makes its anchor usable.
func (p *parser) finish(n *node, props properties) {
	if n.style == alias && (n.tagged || n.anchor != 0) {
		p.fail(int(n.start), "an alias can't have an anchor or a tag of its own")
	}
	switch {
	case props.tag == "!!str" && n.style < alias:
		n.form = setting.IsText
	case n.style == plain, n.tagged && n.style < alias:
		n.form = p.classify(n)
	}
	if n.tagged {
		if form, known := tagForms[props.tag]; !known {
			p.fail(props.tagAt, "unknown tag %s; if this is text, put it in quotes", excerpt(props.tag))
		} else if form != n.form {
			p.fail(props.tagAt, "the value doesn't fit its tag %s", props.tag)
		}
	}
	if a := props.anchor; a != nil {
		*a = anchored{
			node:      n,
			values:    p.values - props.values,
			bytes:     int(n.end-n.start) + p.copied - props.copied,
			depth:     p.deepest - p.depth,
			mergeable: mergeable(n),
		}
		p.deepest = max(p.deepest, props.deepest)
	}
}

var tagForms = map[string]setting.Form{
	"!!null": setting.IsNull, "!!bool": setting.IsBool, "!!int": setting.IsNumber, "!!float": setting.IsNumber,
	"!!str": setting.IsText, "!!seq": setting.IsList, "!!map": setting.IsMap,
}

func (p *parser) alias(n *node) {
	name := nameAt(p.text, p.i+1)
	a := p.anchors[name]
	switch {
	case a == nil && strings.HasSuffix(name, ":"):
		p.fail(p.i, "an alias can't be a key; if this is text, put it in quotes")
	case a == nil:
		p.fail(p.i, "no anchor named %s comes before this alias; if this is text, put it in quotes", excerpt(name))
	case a.node == nil:
		p.fail(p.i, "the alias %s is inside the value that it names", excerpt(name))
	}
	p.count(a.values, p.i)
	p.reach(p.depth+a.depth, p.i)
	if p.copied += a.bytes; len(p.text)+p.copied > MaxBytes {
		p.fail(p.i, "aliases expand to more than the limit of %d MiB", MaxBytes>>20)
	}
	n.style, n.form, n.text, n.linked = alias, a.node.form, name, true
	n.mergeable = a.mergeable
	p.take(p.i + 1 + len(name))
}

// mergeable reports whether n is a map or a list of maps.
func mergeable(n *node) bool {
	if n.style == alias {
		return n.mergeable
	}
	notMap := func(kid *node) bool { return kid.form != setting.IsMap }
	return n.form == setting.IsMap || n.form == setting.IsList && !slices.ContainsFunc(n.kids, notMap)
}
