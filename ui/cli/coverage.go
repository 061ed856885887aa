package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"sightline/ai"
	"sightline/ai/stealth"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis"
	"sightline/ui/internal/chart"
)

type coverageCommand struct {
	input    `embed:""`
	Output   []string   `short:"o" sep:"none" placeholder:"OUT.png" help:"Write the map as a .png picture or a .csv table. Repeat it for both."`
	At       moment     `placeholder:"S" help:"Map the time to detect at this moment of the run, and not the share of the patrol that is watched."`
	Tier     tierFlag   `placeholder:"TIER" help:"With --at: the tier to time. The default is combat."`
	Spot     string     `placeholder:"X,Y" help:"List the safe windows of one spot, or of where an object starts, in place of a map."`
	Stance   stanceFlag `placeholder:"STANCE" help:"walk, crouch or run. The default is walk. A runner is always moving."`
	Moving   bool       `help:"The target moves at its stance's speed, so its footsteps count too."`
	Intruder string     `placeholder:"ID" help:"The object that the target is like. The default is the one tagged player."`
	Point    bool       `help:"Give the target no size."`
	Cell     positive   `placeholder:"M" help:"The size of a cell in metres. The default is 0.25, or more in a very large level."`
	Area     string     `placeholder:"X1,Y1,X2,Y2" help:"Two opposite corners of what to map. The default is the whole level."`
	From     moment     `placeholder:"S" help:"When the patrol to look at starts. The default is 0."`
	For      positive   `placeholder:"S" help:"How many seconds of patrol to look at. The default is 60."`
	Every    positive   `placeholder:"S" help:"The time between samples of the patrol. The default is 0.25."`
	JSON     bool       `help:"Print JSON."`
}

func (c *coverageCommand) Run(e *env) error {
	switch {
	case c.At.given && (c.Spot != "" || c.From.given || c.For > 0 || c.Every > 0):
		return errors.New("--at looks at one moment, so it goes with none of --spot, --from, --for and --every")
	case c.Tier.Tier > 0 && !c.At.given:
		return errors.New("--tier is for the time to detect; give its moment with --at")
	case c.Spot != "" && len(c.Output) > 0:
		return errors.New("--spot makes no map, so there is nothing for -o to write")
	}
	if err := checkOutputs(c.Output, ".png", ".csv"); err != nil {
		return err
	}
	coverage := analysis.Coverage{Intruder: c.Intruder, Point: c.Point, Stance: c.Stance.Stance,
		Moving: c.Moving || c.Stance.Stance == stealth.Run, Cell: float64(c.Cell), Tier: c.Tier.Tier,
		From: ai.Seconds(c.From.tick), For: float64(c.For), Every: float64(c.Every), Workers: int(c.Workers), Progress: e.share("mapping")}
	if c.Area != "" {
		camera, err := cameraOver(c.Area)
		if err != nil {
			return fmt.Errorf("--area %s: give two opposite corners, such as -10,-5,10,5", c.Area)
		}
		coverage.Area = camera.Visible()
	}
	if c.Spot != "" {
		return c.spot(e, coverage)
	}
	m, frame, err := c.survey(e, coverage)
	if err != nil {
		return err
	}
	if m.Sensors == 0 {
		e.notef("warning: no sensor can raise an alert about the target, so every spot is blind; an agent needs a team other than the intruder's, and a sensor with alerts; ears count only with --moving")
	}
	for _, path := range c.Output {
		if extension(path) == ".csv" {
			err = e.writeReport(path, m.WriteCSV, "x,y,state,")
		} else {
			err = e.writePicture(path, chart.MapPicture(m, frame))
		}
		if err != nil {
			return err
		}
		e.notef("wrote %s", path)
	}
	if c.JSON {
		return e.printJSON(summariseMap(m))
	}
	printMap(e, m)
	return nil
}

// survey returns the map, and the frame to draw it over.
func (c *coverageCommand) survey(e *env, coverage analysis.Coverage) (m *analysis.Map, frame sandbox.Frame, err error) {
	if c.At.given {
		if frame, err = c.frameAt(e, "--at", c.At); err == nil {
			m, err = coverage.TimeToDetect(e.ctx, frame.Moment())
		}
		return m, frame, err
	}
	scene, err := c.level(e)
	if err != nil {
		return nil, frame, err
	}
	m, err = coverage.Watched(e.ctx, scene)
	return m, sandbox.New(scene, sandbox.Options{Brief: true}).Frame(), err
}

// mapSummary is the JSON of a map. Areas are square metres.
type mapSummary struct {
	Measure  analysis.Measure `json:"measure"`
	Intruder string           `json:"intruder"`
	Point    bool             `json:"point"`
	Stance   string           `json:"stance"`
	Moving   bool             `json:"moving"`
	Tier     string           `json:"tier,omitempty"`
	From     float64          `json:"from"`
	For      float64          `json:"for,omitempty"`
	Every    float64          `json:"every,omitempty"`
	Sensors  int              `json:"sensors"`

	Cell    float64     `json:"cell"`
	Bounds  [2]geom.Vec `json:"bounds"`
	Columns int         `json:"columns"`
	Rows    int         `json:"rows"`

	SeenArea   float64              `json:"seen_area"`
	CappedArea float64              `json:"capped_area"`
	BlindArea  float64              `json:"blind_area"`
	WallArea   float64              `json:"wall_area"`
	Least      float64              `json:"least"`
	Most       float64              `json:"most"`
	BlindSpots []analysis.BlindSpot `json:"blind_spots"`
}

func summariseMap(m *analysis.Map) mapSummary {
	s := mapSummary{Measure: m.Measure, Intruder: m.Intruder, Point: m.Point, Stance: m.Stance.String(),
		Moving: m.Moving, From: m.From, For: m.For, Every: m.Every, Sensors: m.Sensors,
		Cell: m.CellSize, Bounds: [2]geom.Vec{m.Area.Min, m.Area.Max}, Columns: m.Columns, Rows: m.Rows, BlindSpots: m.BlindSpots(),
		SeenArea: m.SquareMetres(analysis.Seen), CappedArea: m.SquareMetres(analysis.Capped),
		BlindArea: m.SquareMetres(analysis.Blind), WallArea: m.SquareMetres(analysis.Wall)}
	s.Least, s.Most = m.Range()
	if m.Measure == analysis.TimeToDetect {
		s.Tier = m.Tier.String()
	}
	return s
}

func printMap(e *env, m *analysis.Map) {
	const listed = 8
	s, heat := summariseMap(m), chart.NewHeat(m)
	e.printf("%s. %s\n", heat.Title(), chart.Conditions(m))
	seen := "seen"
	if m.Moving {
		seen = "sensed"
		e.printf("It is moving, so its footsteps count.\n")
	}
	e.printf("  %-7s %9.1f m²", seen, s.SeenArea)
	if s.SeenArea > 0 {
		e.printf("  from %s to %s", heat.Value(s.Least), heat.Value(s.Most))
	}
	if e.printf("\n"); s.CappedArea > 0 {
		e.printf("  capped  %9.1f m²  %s, but by nothing that can raise %s\n", s.CappedArea, seen, s.Tier)
	}
	e.printf("  blind   %9.1f m²\n  walls   %9.1f m²\n", s.BlindArea, s.WallArea)
	if area := m.SquareMetres(analysis.OutOfReach); area > 0 {
		e.printf("The other %.1f m² is air, or floor that the intruder has no way to.\n", area)
	}
	for i, spot := range s.BlindSpots[:min(len(s.BlindSpots), listed)] {
		if i == 0 {
			e.printf("Blind spots:\n")
		}
		edge := ""
		if !spot.Enclosed {
			edge = ", out to the edge of the map"
		}
		e.printf("  %9.2f m² round %s%s\n", spot.Area, figure.Place(spot.At), edge)
	}
	if more := len(s.BlindSpots) - listed; more > 0 {
		e.printf("  and %d more\n", more)
	}
}

func (c *coverageCommand) spot(e *env, coverage analysis.Coverage) error {
	scene, err := c.level(e)
	if err != nil {
		return err
	}
	at, err := place(scene, "--spot", c.Spot)
	if err != nil {
		return err
	}
	spot, err := coverage.SafeWindows(e.ctx, scene, *at)
	switch {
	case err != nil:
		return err
	case c.JSON:
		return e.printJSON(spot)
	case spot.InWall:
		e.printf("%s is in a wall.\n", figure.Place(spot.At))
		return nil
	}
	e.printf("%s is watched for %s of the time from %s to %s s, by %s.\n", figure.Place(spot.At), chart.Percent(spot.Share),
		figure.Number(spot.Span.From), figure.Number(spot.Span.To), cmp.Or(strings.Join(spot.SeenBy, ", "), "nobody"))
	if len(spot.Safe) == 0 {
		e.printf("It has no safe window.\n")
	}
	for _, window := range spot.Safe {
		e.printf("  safe from %s\n", window)
	}
	return nil
}
