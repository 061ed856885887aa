package describe

import (
	"fmt"
	"strings"

	"sightline/ai/setting"
)

// Table writes a Markdown table of the settings in a group, with nested ones under dotted names. A declaration in
// links is not expanded: its row shows that Markdown as its type.
func Table(out *strings.Builder, group *setting.Decl, links map[*setting.Decl]string) {
	out.WriteString("| Setting | Type | Default | Meaning |\n|---|---|---|---|\n")
	rows(out, "", group, links)
	out.WriteString("\n")
}

func rows(out *strings.Builder, prefix string, d *setting.Decl, links map[*setting.Decl]string) {
	switch {
	case d.Kind == setting.KindList && links[d.Elem] == "":
		rows(out, prefix+"N.", d.Elem, links)
	case d.Kind == setting.KindMap && links[d.Elem] == "":
		rows(out, prefix+"NAME.", d.Elem, links)
	}
	for _, f := range d.Fields {
		fmt.Fprintf(out, "| `%s%s` | %s | %s | %s |\n", prefix, f.Name, typeOf(f, links), defaultOf(f), Cell(f.Help))
		if links[f] == "" {
			rows(out, prefix+f.Name+".", f, links)
		}
	}
}

// Cell makes text safe inside a table.
func Cell(text string) string {
	return strings.NewReplacer("|", `\|`, "\n", " ", "<", "&lt;", "[", `\[`, "*", `\*`).Replace(text)
}

func code(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "`" + strings.ReplaceAll(word, "|", `\|`) + "`"
	}
	return setting.OneOf(quoted)
}

func defaultOf(d *setting.Decl) string {
	switch {
	case d.Required:
		return "required"
	case d.Kind == setting.KindGroup && d.Optional && d.Default.Form == setting.IsMap:
		return "on"
	case d.Default.Form != setting.IsNull && (d.Kind != setting.KindGroup || d.Optional):
		return code(d.Default.String())
	case d.Optional:
		return "unset"
	}
	switch d.Kind {
	case setting.KindBool, setting.KindInt, setting.KindFloat, setting.KindChoice, setting.KindVec, setting.KindCurve:
		return code(setting.Fill(d, setting.Value{}, setting.Names{}).String())
	}
	return ""
}

func typeOf(d *setting.Decl, links map[*setting.Decl]string) string {
	if link := links[d]; link != "" {
		return link
	}
	parts := []string{string(d.Kind)}
	switch d.Kind {
	case setting.KindInt, setting.KindFloat:
		parts[0] = rangeOf(d)
		if d.Words != nil {
			parts = append(parts, code(d.Words.Names()...))
		}
	case setting.KindVec:
		parts[0] = strings.TrimSuffix("`[x, y]`, "+d.Unit, ", ")
	case setting.KindChoice:
		parts[0] = code(d.Options...)
	case setting.KindMask:
		parts[0] = "layers"
	case setting.KindText:
		if d.Ref != "" {
			parts[0] = d.Ref + " name"
		}
	case setting.KindList:
		parts[0] = "list of " + typeOf(d.Elem, links)
	case setting.KindMap:
		parts[0] = strings.TrimSpace(d.Keys+" name") + ": " + typeOf(d.Elem, links)
	case setting.KindGroup:
		if d.Tuple != nil {
			parts = append(parts, code("["+strings.Join(d.Tuple, ", ")+"]"))
		}
		if d.Shorthand != "" {
			parts = append(parts, "just its "+code(d.Shorthand))
		}
		if d.Optional {
			parts = append(parts, "`true`", "`false`")
		}
	}
	return setting.OneOf(parts)
}

func rangeOf(d *setting.Decl) string {
	parts := []string{"number"}
	if d.Kind == setting.KindInt {
		parts[0] = "whole number"
	}
	if d.Unit != "" {
		parts[0] += " (" + d.Unit + ")"
	}
	for _, bound := range []setting.Named[*float64]{{Name: "above", Value: d.Above}, {Name: "from", Value: d.Min}, {Name: "up to", Value: d.Max}} {
		if bound.Value != nil {
			parts = append(parts, bound.Name, setting.NumberValue(*bound.Value).String())
		}
	}
	return strings.Join(parts, " ")
}
