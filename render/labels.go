package render

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/stealth"
	"sightline/assets"
	"sightline/internal/clamp"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/render/internal/label"
	"sightline/scenes"
)

var (
	smallFont = draw.Font{Size: 11}
	boldFont  = draw.Font{Size: 11.5, Face: draw.Bold}
)

// Labels of a lower rank choose their places first.
const (
	highlightRank = iota
	noteRank
	cardRank
	faultRank
	gizmoRank
	nameRank
	detailRank
	minorRank
)

const widestLabel = 220 // points

// tag returns a label of one line.
func tag(text string, ink color.NRGBA, anchor geom.Vec, gap float64, side label.Side, rank int) label.Label {
	return label.Label{
		Lines:  []label.Line{{Text: smallFont.Ellipsis(text, widestLabel), Font: smallFont, Ink: ink}},
		Anchor: anchor,
		Gap:    gap,
		Side:   side,
		Rank:   rank,
	}
}

// nameRing labels a large circle of the screen, at the first place on it that is in view.
func (r *Renderer) nameRing(text string, ink color.NRGBA, centre geom.Vec, radius float64) {
	for bearing := 90.0; bearing < 450 && radius > 40 && r.shows(Labels); bearing += 15 {
		if at := centre.AddScaled(heading(bearing), radius); r.camera.View.Grow(-40).Contains(at) {
			r.labels.Add(tag(text, ink, at, 0, label.Centred, minorRank))
			return
		}
	}
}

func (r *Renderer) drawLabels() {
	for i := range r.shown {
		if s := &r.shown[i]; s.inView && s.character && (r.ordinary(s) || s.Corpse && !r.crowded) {
			r.labels.Avoid(geom.Around(s.at, s.size*0.7))
		}
	}
	// The selected and the most alarmed have first choice of a place for their badges.
	for rank := int(alert.Combat) + 1; rank >= 0; rank-- {
		for i := range r.shown {
			s := &r.shown[i]
			own := int(min(s.Alert.Tier, alert.Combat))
			if s.detailed {
				own = int(alert.Combat) + 1
			}
			if own == rank && s.inView && s.Present && s.character {
				r.drawStatus(s)
			}
		}
	}
	if r.shows(Labels) {
		r.addNotes()
		r.addNames()
	}
	r.addTags()
	for _, box := range r.options.Covered {
		r.labels.Reserve(box)
	}
	r.labels.Draw(r.list, assets.Canvas, assets.TextDim)
}

// addTags adds a card for each place that has tags.
func (r *Renderer) addTags() {
	var cards []label.Label
	for _, t := range r.options.Tags {
		card := tag(t.Text, t.Color, r.camera.ToScreen(t.At), t.Radius*r.camera.Zoom+8, label.Left, faultRank)
		card.Card = true
		if i := slices.IndexFunc(cards, func(l label.Label) bool { return l.Anchor == card.Anchor }); i >= 0 {
			cards[i].Lines = append(cards[i].Lines, card.Lines...)
		} else {
			cards = append(cards, card)
		}
	}
	for _, card := range cards {
		r.labels.Add(card)
	}
}

// drawStatus draws what floats round a character: its badge, its health and the
// mark of a failed sensor.
func (r *Renderer) drawStatus(s *subject) {
	roomy := s.detailed || !r.crowded && r.camera.Zoom >= 5
	if r.shows(Decay) && s.Alert.Enabled {
		box, ok := geom.Rect{}, false
		if s.detailed || roomy && !r.huddled(s) {
			box, ok = r.labels.Claim(s.at, badgeSize, s.size+6, label.Above)
		}
		if ok {
			r.drawBadge(s, box)
		} else if s.Alert.Tier > alert.Unaware {
			TierMark(r.list, s.at.Sub(geom.V(0, s.size+5)), 3.5, s.Alert.Tier)
		}
	}
	if full := s.FullHealth(); roomy && full > 0 && s.Health < full {
		if box, ok := r.labels.Claim(s.at, geom.V(26, 5), s.size+4, label.Below); ok {
			r.list.Rect(box, assets.Canvas)
			r.bar(box.Grow(-1), s.Health/full, draw.Mix(assets.Error, assets.Success, clamp.To(s.Health/full*1.5-0.25, 0, 1)))
		}
	}
	for k := range sensorCount(s.Object) {
		if s.Senses.Sensors[k].Fault == "" {
			continue
		}
		at := s.at.Add(geom.V(1, 1).Scale(s.size*0.7 + 2))
		r.list.Circle(at, 6.5, assets.Canvas)
		r.list.Circle(at, 5.5, assets.Error)
		r.cross(at, 2.2, 1.5, assets.Canvas)
		if r.shows(Labels) && !s.detailed && roomy {
			r.labels.Add(tag(s.Spec.Rig.Sensors[k].Name+" failed", assets.Error, at, 8, label.Right, faultRank))
		}
		break
	}
}

// huddled reports whether so many alerted agents stand round one that their
// badges would bury them all.
func (r *Renderer) huddled(s *subject) bool {
	const tooMany = 3 // with itself
	n := 0
	for i := range r.shown {
		if other := &r.shown[i]; other.Alert.Enabled && other.at.Dist(s.at) < badgeSize.X*0.7 {
			n++
		}
	}
	return n >= tooMany
}

// addNotes adds the scene's notes, whose text shrinks a little as the view draws back.
func (r *Renderer) addNotes() {
	font := draw.Font{Size: float64(int(2*clamp.To(r.camera.Zoom*0.5, 10, 14))) / 2}
	for _, note := range r.frame.Scene().Notes {
		if !r.visible.Contains(note.At) {
			continue
		}
		l := label.Label{Anchor: r.camera.ToScreen(note.At), Side: label.Centred, Rank: noteRank}
		for _, text := range font.AppendLines(nil, note.Text, min(font.Size*32, r.camera.View.Size().X-16)) {
			l.Lines = append(l.Lines, label.Line{Text: text, Font: font, Ink: assets.TextDim})
		}
		r.labels.Add(l)
	}
}

func (r *Renderer) addNames() {
	const legible = 7 // points a metre, below which names would outweigh what they name
	for i := range r.shown {
		s := &r.shown[i]
		name := cmp.Or(s.Spec.Label, s.Spec.ID)
		switch {
		case !s.inView:
		case s.detailed && s.character:
			r.labels.Add(r.card(s))
		case r.crowded || r.camera.Zoom < legible:
		case !s.character && s.Spec.Label != "":
			r.labels.Add(tag(name, assets.TextDim, s.at, 0, label.Centred, minorRank))
		case !s.character, isDummy(s.Spec):
		case !s.Present && !s.Corpse:
			r.labels.Add(tag(name, assets.TextFaint, s.at, s.size+4, label.Below, minorRank))
		default:
			if doing := r.doing(s); doing != "" {
				name += " · " + doing
			}
			ink := draw.Mix(s.ink, assets.Text, 0.45)
			if s.Corpse {
				ink = assets.TextDim
			}
			r.labels.Add(tag(name, ink, s.at, s.size+4, label.Below, nameRank))
		}
	}
	for _, p := range r.level.labelled {
		if r.camera.Zoom >= legible && r.visible.Contains(p.pose.At) && !r.hidden(p.spec.ID) {
			r.labels.Add(tag(p.spec.Label, assets.TextDim, r.camera.ToScreen(p.pose.At), 0, label.Centred, minorRank))
		}
	}
	if o, ok := r.frame.Find(r.options.Hovered); ok && o.Spec.Label == "" && !r.level.isCharacter(o.Spec) && !r.hidden(o.Spec.ID) {
		r.labels.Add(tag(o.Spec.ID, assets.Text, r.camera.ToScreen(o.At), 6, label.Above, cardRank))
	}
}

// isDummy reports whether an object only stands there to be sensed, so that its
// name is of no interest until it is pointed at.
func isDummy(spec *scenes.Object) bool {
	return spec.Label == "" && spec.Rig == nil && len(spec.Parts) > 0 && spec.Team == "" && len(spec.Tags) == 0 && spec.BodyKind() == scenes.Static
}

// doing returns a word for whatever a character does that is out of the ordinary.
func (r *Renderer) doing(s *subject) string {
	helper, reporting := r.helperOf(s)
	hidden, intent := r.frame.Exposure(s.Object).ByHiding < 1, s.Mind.Intent()
	switch {
	case s.Corpse && hidden:
		return "dead, hidden"
	case s.Corpse:
		return "dead"
	case s.Leash.Returning:
		return "returning"
	case r.taunted(s):
		return "taunted"
	case reporting:
		return "runs to tell " + helper.Spec.ID
	case intent.Escaping:
		return "flees"
	case intent.Hunting && s.Alert.Last.Evidence != ai.Unknown:
		return "investigates " + r.frame.Name(s.Alert.Last.Evidence)
	case s.Drags != ai.Unknown:
		return "drags " + r.frame.Name(s.Drags)
	case hidden:
		return "hidden"
	case s.Stance != stealth.Walk:
		return s.Stance.String()
	case s.Spec.Disguise != nil:
		return "as " + s.Spec.Disguise.As
	default:
		return ""
	}
}

// card returns everything about a character. It goes behind an agent's back,
// where it hides nothing that the agent sees.
func (r *Renderer) card(s *subject) label.Label {
	const mostSensors = 8
	l := label.Label{Anchor: s.at, Gap: s.size + 14, Side: label.Left, Rank: cardRank, Card: true}
	if heading(s.Facing).X < 0 {
		l.Side = label.Right
	}
	row := func(text, value string, ink color.NRGBA) {
		l.Lines = append(l.Lines, label.Line{Text: smallFont.Ellipsis(text, widestLabel), Value: value, Font: smallFont, Ink: ink})
	}
	title := label.Line{Text: boldFont.Ellipsis(cmp.Or(s.Spec.Label, s.Spec.ID), widestLabel), Font: boldFont, Ink: assets.Text, Value: r.doing(s)}
	if !s.Present && !s.Corpse {
		title.Value = "absent"
	} else if s.Present && s.Spec.IsAgent() {
		title.Value = s.Mind.Mode.String()
	}
	l.Lines = append(l.Lines, title)
	if !s.Present {
		return l
	}
	// A scene is edited at its first tick. Rows that say only that nothing has happened yet would hide the level.
	begun := r.frame.Tick() > 0
	if a := &s.Alert; s.Spec.IsAgent() && r.shows(Decay) && (begun || a.Enabled) {
		timer := ""
		if a.Enabled {
			timer = fmt.Sprintf("%3.0f%% %4.1f s", 100*a.Awareness, a.Timer(r.frame.Tick()))
		}
		row(a.Tier.String(), timer, s.ink)
	} else if !s.Spec.IsAgent() && s.Spec.Team != "" {
		row("visibility", fmt.Sprintf("%3.0f%%", 100*r.frame.Exposure(s.Object).Factor()), assets.TextDim)
	}
	if full := s.FullHealth(); full > 0 {
		row("health", fmt.Sprintf("%.4g/%.4g", s.Health, full), assets.TextDim)
	}
	if target := r.frame.Name(s.Target); target != "" && r.shows(Decay) {
		row("target", smallFont.Ellipsis(target, widestLabel/2), assets.TextDim)
	}
	if s.Party.Buffed {
		row("buffed", "", partyInk)
	}
	for k := range min(sensorCount(s.Object), mostSensors) {
		config, reading := s.Spec.Rig.Sensors[k], &s.Senses.Sensors[k]
		age := fmt.Sprintf("%.2f s ago", ai.Seconds(r.frame.Tick()-reading.Tick))
		switch {
		case reading.Fault != "":
			row(config.Name+": "+reading.Fault, "", assets.Error)
		case !r.shows(Decay):
		case !config.Enabled:
			row(config.Name, "off", assets.TextFaint)
		case !begun && len(reading.Signals) == 0:
		case !reading.Pulsed:
			row(config.Name, "no pulse yet", assets.TextFaint)
		case len(reading.Signals) == 0:
			row(config.Name, age, assets.TextDim)
		default:
			first := reading.Signals[0]
			text := fmt.Sprintf("%s: %s %s", config.Name, cmp.Or(r.frame.SignalName(first), "something"), figure.Share(first.Strength))
			if more := len(reading.Signals) - 1; more > 0 {
				text += fmt.Sprintf(" +%d", more)
			}
			row(text, age, assets.Success)
		}
	}
	return l
}
