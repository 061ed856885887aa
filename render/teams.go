package render

import (
	"image/color"
	"slices"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/sandbox"
)

// tintTeams gives each team a colour, unless the look of an agent and of anybody else already tells the sides apart.
func (v *level) tintTeams(f sandbox.Frame) {
	v.teams = v.teams[:0]
	agentTeam, needed := "", false
	for i := range v.fixtures {
		o, _ := f.Object(v.fixtures[i].body)
		team, disguise := o.Spec.Team, ""
		if o.Spec.Disguise != nil {
			disguise = o.Spec.Disguise.As
		}
		for _, name := range [...]string{team, disguise} {
			if name != "" && !slices.Contains(v.teams, name) {
				v.teams = append(v.teams, name)
			}
		}
		if o.Spec.IsAgent() && team != "" {
			needed = needed || (agentTeam != "" && agentTeam != team)
			agentTeam = team
		}
		needed = needed || disguise != ""
	}
	if !needed && len(v.teams) <= 2 {
		v.teams = v.teams[:0]
	}
}

// teamInk returns a team's colour, if teams are tinted.
func (v *level) teamInk(team string) (color.NRGBA, bool) {
	i := slices.Index(v.teams, team)
	if i < 0 {
		return color.NRGBA{}, false
	}
	return teamInks[i%len(teamInks)], true
}

// drawTeamKey lists the teams' colours in the bottom left corner, above the scale.
func (r *Renderer) drawTeamKey() {
	const row, margin, scale, widest = 15, 12, 34, 110 // points
	teams := r.level.teams[:min(len(r.level.teams), len(teamInks))]
	height, width := float64(len(teams)*row), 0.0
	if len(teams) == 0 || !r.shows(Labels) || r.camera.View.Size().Y < 3*height+scale {
		return
	}
	for _, team := range teams {
		width = max(width, min(smallFont.Width(team), widest))
	}
	box := draw.XYWH(r.camera.View.Min.X+margin, r.camera.View.Max.Y-scale-height, width+row, height)
	r.labels.Reserve(box.Grow(3))
	r.list.RoundRect(box.Grow(3), 4, draw.Fade(assets.Canvas, 0.9))
	for i, team := range teams {
		at := box.Min.Add(geom.V(5, (float64(i)+0.5)*row))
		r.list.Circle(at, 4.5, teamInks[i])
		r.list.Text(at.Add(geom.V(9, -smallFont.Height()/2)), smallFont.Ellipsis(team, widest), smallFont, assets.TextDim)
	}
}

// drawDisguise cloaks a body in the colour of the team that it passes for, and rings where anybody sees through it.
func (r *Renderer) drawDisguise(s *subject) {
	disguise := s.Spec.Disguise
	if disguise == nil {
		return
	}
	ink, _ := r.level.teamInk(disguise.As)
	r.list.Ring(s.at, s.size+1.5, 3, ink)
	if r.shows(Cones) {
		r.dashRing(s.at, disguise.Within*r.camera.Zoom, 1, draw.Fade(ink, 0.55))
	}
}
