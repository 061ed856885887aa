package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/ui/internal/cliplimit"
)

type renderCommand struct {
	input    `embed:""`
	Output   string   `short:"o" required:"" placeholder:"OUT.png" help:"The file to write: .png for a picture, or .gif for a clip."`
	At       moment   `placeholder:"S" help:"The time of a picture. The default is the start."`
	From     moment   `placeholder:"S" help:"When a clip starts. The default is the start."`
	To       moment   `placeholder:"S" help:"When a clip ends. The default is the end."`
	FPS      int      `name:"fps" default:"20" placeholder:"N" help:"Frames a second in a clip, from 1 to 50. The default is 20."`
	Size     string   `default:"1280x800" placeholder:"WxH" help:"The size in points. The default is 1280x800."`
	Scale    float64  `default:"1" placeholder:"N" help:"Pixels a point: 2 suits a dense display. The default is 1."`
	Select   idList   `sep:"none" placeholder:"ID" help:"Objects that show everything about themselves."`
	Overlays []string `placeholder:"NAME" help:"Draw only these overlays, or none: cones, casts, sight-lines, decay, sound, light, leash, party, paths, labels, grid, art."`
	Hide     []string `placeholder:"NAME" help:"Leave out these overlays."`
	View     string   `placeholder:"X1,Y1,X2,Y2" help:"Two opposite corners of what to show, in metres. The default is the whole scene."`
}

// The limits of a picture, in pixels.
const (
	longestSide = 16384
	mostPixels  = 64 << 20
)

// canvas is how a picture or a clip is drawn.
type canvas struct {
	width, height int
	camera        *render.Camera
	options       render.Options
}

func (c *renderCommand) Run(e *env) error {
	canvas, err := c.canvas()
	if err != nil {
		return err
	}
	if err := checkWritable("-o", c.Output); err != nil {
		return err
	}
	switch strings.ToLower(filepath.Ext(c.Output)) {
	case ".png":
		if c.From.given || c.To.given {
			return errors.New("--from and --to make a clip, so the file must end in .gif; for a picture use --at")
		}
		return c.picture(e, canvas)
	case ".gif":
		if c.At.given {
			return errors.New("--at makes a picture, so the file must end in .png; for a clip use --from and --to")
		}
		return c.clip(e, canvas)
	default:
		return fmt.Errorf("%s: the file must end in .png or .gif", c.Output)
	}
}

func (c *renderCommand) canvas() (v canvas, err error) {
	width, height, _ := strings.Cut(strings.ToLower(c.Size), "x")
	v.width, _ = strconv.Atoi(width) // what is no number is 0, which is refused
	v.height, _ = strconv.Atoi(height)
	switch x, y := float64(v.width)*c.Scale, float64(v.height)*c.Scale; {
	case v.width < 16 || v.height < 16:
		return v, fmt.Errorf("--size %s: give a width and a height of at least 16, such as 1280x800", c.Size)
	case !(c.Scale >= 0.25 && c.Scale <= 8):
		return v, fmt.Errorf("--scale %v: it must be from 0.25 to 8", c.Scale)
	case max(x, y) > longestSide || x*y > mostPixels:
		return v, fmt.Errorf("the picture would be %.0f by %.0f pixels; the limits are %d a side and %d in all", x, y, longestSide, mostPixels)
	case c.FPS < 1 || c.FPS > 50:
		return v, fmt.Errorf("--fps %d: it must be from 1 to 50", c.FPS)
	}
	v.options = render.Options{Overlays: render.AllOverlays | render.Surfaces}
	if len(c.Overlays) > 0 {
		if v.options.Overlays, err = overlaysNamed("--overlays", c.Overlays); err != nil {
			return v, err
		}
	}
	hidden, err := overlaysNamed("--hide", c.Hide)
	v.options.Overlays &^= hidden
	if err == nil && c.View != "" {
		v.camera, err = cameraOver(c.View)
	}
	return v, err
}

func overlaysNamed(flag string, names []string) (set render.Overlays, err error) {
	var known []string
	var sets []render.Overlays
	for _, toggle := range append(render.Toggles(), render.Toggle{Name: "all", Overlay: render.AllOverlays | render.Surfaces}, render.Toggle{Name: "none"}) {
		known, sets = append(known, toggle.Name), append(sets, toggle.Overlay)
	}
	for _, name := range names {
		i := slices.Index(known, strings.ToLower(strings.TrimSpace(name)))
		if i < 0 {
			return 0, fmt.Errorf("%s: there is no overlay %q%s; it can be %s", flag, name, setting.Suggest(name, known), setting.OneOf(known))
		}
		set |= sets[i]
	}
	return set, nil
}

// cameraOver returns a camera that sees just a rectangle, given as X1,Y1,X2,Y2.
func cameraOver(text string) (*render.Camera, error) {
	const least = 0.1 // metres
	var n []float64
	for word := range strings.SplitSeq(text, ",") {
		x, err := strconv.ParseFloat(strings.TrimSpace(word), 64)
		n = append(n, x)
		if err != nil || !(max(x, -x) <= setting.MaxCoordinate) {
			n = nil
			break
		}
	}
	if len(n) == 4 {
		area := geom.Around(geom.V(n[0], n[1]), 0).Include(geom.V(n[2], n[3]))
		if size := area.Size(); min(size.X, size.Y) >= least {
			return &render.Camera{Centre: area.Center(), Zoom: 1, View: draw.XYWH(0, 0, size.X, size.Y)}, nil
		}
	}
	return nil, fmt.Errorf("--view %s: give two opposite corners at least %v m apart each way, such as -10,-5,10,5", text, least)
}

// span loads the input, selects its objects, and returns the ticks of two flags. The first is the start unless it is given.
func (c *renderCommand) span(e *env, v *canvas, flag string, first moment) (source replay.Source, change replay.Change, from, to int, err error) {
	if source, change, err = c.load(e); err != nil {
		return
	}
	scene := source.Scene
	if source.Recording != nil && len(c.Select) > 0 {
		player := source.Recording.NewPlayer()
		if err = player.Seek(source.Last()); err != nil {
			return
		}
		scene = player.Frame().Scene() // with all that the run has spawned
	}
	if v.options.Selected, err = c.Select.in(scene, "--select"); err != nil {
		return
	}
	from = source.First()
	if first.given {
		if from, err = first.in(source, flag); err != nil {
			return
		}
	}
	to, err = c.To.in(source, "--to")
	return
}

// play visits the ticks from one to another. A recording with no changes is entered at the first.
func (c *renderCommand) play(e *env, source replay.Source, change replay.Change, from, to int, visit func(sandbox.Frame) error) (err error) {
	noteEarly(e, change, to)
	if source.Recording != nil && len(change.Set) == 0 && !change.Pinned {
		player, progress := source.Recording.NewPlayer(), e.progress("drawing")
		for tick := from; tick <= to && err == nil; tick++ {
			if err = errors.Join(e.ctx.Err(), player.Seek(tick)); err == nil {
				err = visit(player.Frame())
			}
			progress(tick-from, to-from)
		}
		return err
	}
	played := source.Play(e.ctx, change, to, c.watched(e, "drawing"), func(f sandbox.Frame, _ []sandbox.Event) bool {
		if f.Tick() >= from {
			err = visit(f)
		}
		return err == nil
	})
	return errors.Join(err, played)
}

// hasOtherRules reports whether a picture must say so itself, since it is passed on without the command's warnings.
func hasOtherRules(source replay.Source) bool {
	return source.Recording != nil && source.Recording.OtherRules() != ""
}

func (c *renderCommand) picture(e *env, v canvas) error {
	source, change, at, _, err := c.span(e, &v, "--at", c.At)
	if err != nil {
		return err
	}
	v.options.OtherRules = hasOtherRules(source)
	return c.play(e, source, change, at, at, func(f sandbox.Frame) error {
		return e.writePicture(c.Output, render.Picture(f, v.width, v.height, c.Scale, v.camera, v.options))
	})
}

func (c *renderCommand) clip(e *env, v canvas) error {
	source, change, from, to, err := c.span(e, &v, "--from", c.From)
	if err != nil {
		return err
	}
	if to < from {
		return fmt.Errorf("the clip would end at %s, before it starts at %s", figure.Time(to), figure.Time(from))
	}
	if err := cliplimit.Check(float64(v.width)*c.Scale, float64(v.height)*c.Scale, ai.Seconds(to-from), float64(c.FPS)); err != nil {
		return fmt.Errorf("%w; choose a part with --from and --to, or lower --size, --scale or --fps", err)
	}
	v.options.OtherRules = hasOtherRules(source)
	return e.writeReport(c.Output, func(w io.Writer) error {
		clip, frames := render.NewClip(w, v.width, v.height, c.Scale, v.camera), 0
		err := c.play(e, source, change, from, to, func(f sandbox.Frame) error {
			if (f.Tick()-from)*c.FPS < frames*ai.TickRate {
				return nil
			}
			frames++
			return clip.Add(f, v.options, 1/float64(c.FPS))
		})
		if err != nil {
			return err
		}
		return clip.Close()
	}, clipMark)
}
