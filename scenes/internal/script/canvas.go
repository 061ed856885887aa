package script

import (
	"slices"

	"go.starlark.net/starlark"

	"sightline/ai/gizmo"
	"sightline/ai/setting"
	"sightline/physics2d"
)

const gizmoSteps = 200 // so that one draw makes a few thousand gizmos at most

var tones = []string{gizmo.Plain: "plain", gizmo.Faint: "faint", gizmo.Detected: "detected", gizmo.Blocked: "blocked"}

// drawing makes a method of g. parameters returns the method's own, as unpack takes them.
func drawing(kind gizmo.Kind, parameters func(r *run, g *gizmo.Gizmo) []any) func(*run, arguments) (starlark.Value, error) {
	return func(r *run, a arguments) (starlark.Value, error) {
		g, tone := gizmo.Gizmo{Kind: kind, Overlay: gizmo.Casts, Weight: 1}, tones[gizmo.Plain]
		if err := a.unpack(append(parameters(r, &g), "tone?", &tone)...); err != nil {
			return nil, err
		}
		i := slices.Index(tones, tone)
		if i < 0 {
			return nil, a.errorf("the tone must be %s, not %q", setting.OneOf(tones), tone)
		}
		g.Tone, g.Text = gizmo.Tone(i), clip(g.Text)
		g.Angle, g.Radius = min(max(g.Angle, 0), 360), min(max(g.Radius, 0), setting.MaxCoordinate)
		r.gizmos.Add(g)
		return starlark.None, charge(a.thread, gizmoSteps)
	}
}

func ends(_ *run, g *gizmo.Gizmo) []any {
	return []any{"start", (*vector)(&g.From), "end", (*vector)(&g.To)}
}

// clipping is an argument that names the layers which clip a cone.
type clipping struct {
	mask
	into *physics2d.Mask
}

func (c *clipping) Unpack(v starlark.Value) error {
	err := c.mask.Unpack(v)
	*c.into = c.Mask
	return err
}

var canvasClass = &class[*run]{
	name: "canvas",
	methods: map[string]func(*run, arguments) (starlark.Value, error){
		"line":  drawing(gizmo.Line, ends),
		"arrow": drawing(gizmo.Arrow, ends),
		"point": drawing(gizmo.Point, func(_ *run, g *gizmo.Gizmo) []any { return []any{"at", (*vector)(&g.From)} }),
		"label": drawing(gizmo.Label, func(_ *run, g *gizmo.Gizmo) []any { return []any{"at", (*vector)(&g.From), "text", &g.Text} }),
		"outline": drawing(gizmo.Outline, func(_ *run, g *gizmo.Gizmo) []any {
			return []any{"at", (*vector)(&g.From), "shape", (*shape)(&g.Shape), "facing?", (*number)(&g.Facing)}
		}),
		"cone": drawing(gizmo.Cone, func(r *run, g *gizmo.Gizmo) []any {
			g.Overlay, g.Filter.Skip[0] = gizmo.Cones, r.Self()
			return []any{"at", (*vector)(&g.From), "facing", (*number)(&g.Facing), "fov", (*number)(&g.Angle), "radius", (*number)(&g.Radius),
				"layers?", &clipping{mask{known: r.tuning.layers}, &g.Filter.Mask}}
		}),
	},
}
