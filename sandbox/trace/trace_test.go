package trace

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/internal/textfile"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var (
	yard = must(must(scenes.OpenDocument("testdata/yard.yaml")).Resolve())
	walk = string(must(os.ReadFile("testdata/walk.csv")))
)

// record imports a trace, and returns its recording as a file gives it back.
func record(t testing.TB, text string, o Options) (*Trace, *replay.Recording) {
	t.Helper()
	trace, err := Read("t.csv", []byte(text), yard, o)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	must(must(trace.Record(t.Context(), replay.Options{})).WriteTo(&file))
	return trace, must(replay.Read("t.slr", file.Bytes(), replay.Options{}))
}

func at(p *replay.Player, tick int, id string) sandbox.Object {
	if err := p.Seek(tick); err != nil {
		panic(err)
	}
	o, _ := p.Frame().Find(id)
	o.State = new(*o.State) // a frame follows its player
	return o
}

func pairsOf(words ...string) (m setting.Map[string]) {
	for pair := range slices.Chunk(words, 2) {
		m = append(m, setting.Named[string]{Name: pair[0], Value: pair[1]})
	}
	return m
}

// rewrite changes the numbers of some columns of the walk.
func rewrite(changes map[int]func(float64) string) string {
	lines := strings.Split(strings.TrimSpace(walk), "\n")
	for i := 1; i < len(lines); i++ {
		cells := strings.Split(lines[i], ",")
		for column, change := range changes {
			var x float64
			if _, err := fmt.Sscan(cells[column], &x); err == nil {
				cells[column] = change(x)
			}
		}
		lines[i] = strings.Join(cells, ",")
	}
	return strings.Join(lines, "\n")
}

func times(factor, plus float64) func(float64) string {
	return func(x float64) string { return fmt.Sprintf("%.9f", x*factor+plus) }
}

func TestOrdinaryFilesGiveTheCleanResult(t *testing.T) {
	header, body, _ := strings.Cut(walk, "\n")
	rows := strings.Split(strings.TrimSpace(body), "\n")
	slices.Reverse(rows)
	jsonl := string(must(os.ReadFile("testdata/walk.jsonl")))
	decimalCommas := regexp.MustCompile(`(\d)\.(\d)`).ReplaceAllString(strings.ReplaceAll(walk, ",", ";"), "$1,$2")
	clock := func(format string) string {
		return rewrite(map[int]func(float64) string{0: func(x float64) string { return fmt.Sprintf(format, x+7) }})
	}
	joined := func(format string) string {
		return "time,id,position" + regexp.MustCompile(`(?m)^([\d.]+,[^,]+),([^,]+),([^,]+)`).ReplaceAllString(walk, "$1,"+format)[len("time,id,x,y"):]
	}
	result := func(text string, o Options) string {
		_, r := record(t, text, o)
		return fmt.Sprint(r.Last(), r.Hash(30), r.Hash(r.Last()), r.Logged())
	}
	want := result(walk, Options{})
	for name, c := range map[string]struct {
		text string
		Options
	}{
		"a byte order mark and CRLF": {text: "\ufeff" + strings.ReplaceAll(walk, "\n", "\r\n")},
		"CR":                         {text: strings.ReplaceAll(walk, "\n", "\r")},
		"UTF-16 and tabs":            {text: string(textfile.UTF16LEBOM.Encode(strings.ReplaceAll(walk, ",", "\t")))},
		"Windows-1252":               {text: string(textfile.Windows1252.Encode(walk))},
		"a combining accent":         {text: strings.ReplaceAll(walk, "é", "e\u0301")},
		"capitals and spaces":        {text: strings.ReplaceAll(strings.ToUpper(walk), ",", " , ")},
		"decimal commas":             {text: "sep=;\n" + decimalCommas},
		"quoted decimal commas":      {text: regexp.MustCompile(`-?\d+\.\d+`).ReplaceAllStringFunc(walk, func(n string) string { return `"` + strings.Replace(n, ".", ",", 1) + `"` })},
		"titles and blanks":          {text: "Playtest 7, \"night\"\n\n" + strings.ReplaceAll(walk, "\n", "\n,,,\n\n") + "# the end\n"},
		"unsorted and repeated":      {text: header + "\n" + strings.Join(rows, "\n") + "\n" + header + "\n" + rows[1] + "\n"},
		"a last row cut short":       {text: walk + "2.0,gus,0.9,1"},
		"a late clock":               {text: rewrite(map[int]func(float64) string{0: times(1, 1.9e9)})},
		"milliseconds in the header": {text: "Time (ms)" + rewrite(map[int]func(float64) string{0: times(1000, 5)})[4:]},
		"frames":                     {rewrite(map[int]func(float64) string{0: times(30, 0)}), Options{TimeUnit: 1.0 / 30}},
		"a time of day":              {text: clock("13:59:%04.1f")},
		"over midnight":              {text: strings.NewReplacer("\n0.", "\n23:59:59.", "\n1.", "\n00:00:00.").Replace(walk)},
		"over midnight, backwards":   {text: strings.NewReplacer("\n0.", "\n23:59:59.", "\n1.", "\n00:00:00.").Replace(header + "\n" + strings.Join(rows, "\n") + "\n")},
		"centimetres in the header":  {text: strings.Replace(rewrite(map[int]func(float64) string{2: times(100, 0), 3: times(100, 0), 9: times(100, 0)}), "x,y,facing,stance,noise", "x (cm),y_cm,facing,stance,noise (m)", 1)},
		"a position in one cell":     {text: joined(`"($2, $3)"`)},
		"a Vector3 with no quotes":   {text: joined(`($2, $3, 0.00)`)},
		"a date":                     {text: clock("2030-01-31 13:59:%04.1fZ")},
		"a game's own units": {rewrite(map[int]func(float64) string{2: times(64, 0), 3: times(-64, 0), 4: times(-math.Pi/180, 0), 6: times(64, 0), 9: times(64, 0)}),
			Options{Scale: 64, YDown: true, Radians: true}},
		"other headers": {"t,who,x,z,facing,stance,noise,state,eyes.found,eyes.distance,y\n" + body, Options{Columns: pairsOf("id", "Who", "y", "z", "tier", "state")}},
		"JSON Lines":    {text: "{\"game\": \"demo\"}\n" + jsonl + `{"time": 2, "id": "gu`},
		"a JSON list":   {text: "[\n" + strings.NewReplacer("}\n", "},\n", ", ", ",\n  ").Replace(strings.TrimSpace(jsonl)) + "\n]"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := result(c.text, c.Options); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	const head = "time,id,x,y\n0,gus,0,0\n"
	for _, c := range [][2]string{
		{"", "t.csv: the file is empty"},
		{"time,id,x,y\n", "no row of any object"},
		{"Title\ntime,id,x,z\n0,gus,0,0\n", "t.csv:2: there is no y column"},
		{"time,id,x,y,X\n", `t.csv:1: the columns "x" and "X"`},
		{head + "1,guss,0,0\n", `t.csv:3: the scene has no object "guss" (did you mean "gus"?)`},
		{"time,id,x,y,archetype\n0,new,0,0,guardd\n", `t.csv:2: the scene has no archetype "guardd" for new (did you mean "guard"?)`},
		{"time,id,x,y,archetype\n0,a.b,0,0,guard\n0,a/b,0,0,guard\n", "t.csv:3: \"a/b\" and the id on line 2 would both be called a_b"},
		{head + "\n1,gus,NaN,0\n", `t.csv:4: x "NaN" is not a finite number`},
		{head + "1,gus,1e9,0\n", "t.csv:3: the position is beyond the limit"},
		{head + "1,gus,1,\n", "t.csv:3: the row has only one of x and y"},
		{"time,id,x_px,y_px\n0,gus,0,0\n", `t.csv:2: the column "x_px" is in px; give --scale`},
		{"time,id,position\n0,gus,(1, 0, 2)\n", `t.csv:2: position "(1, 0, 2)" must be two numbers`},
		{"time;id;position\n0;gus;\"(1,5; 0)\"\n", "must be two numbers"},
		{head + ",gus,1,1\n", "t.csv:3: the row has no time"},
		{head + "1,,1,1\n", "t.csv:3: the row has no id"},
		{head + "1,zoé,,\n", "t.csv:3: no row gives a position for zoé"},
		{head + "1,gus,1,5,2,5\n", "t.csv:3: the row has 6 values"},
		{head + "1,gus,\"1,250\",0\n", "the comma in 1,250 could mark decimals or thousands"},
		{"time;id;x;y\n0,5;gus;1.250;0\n", "t.csv:2: x \"1.250\" can't be read, as the file has both 1.250 and 0,5"},
		{head + "1,\"gus,0,0\n2,gus,0,0\n", "t.csv:3: extraneous or missing \""},
		{head + "0,gus,1,0\n", "t.csv:3: gus is somewhere else at the same time on line 2"},
		{head + "17,gus,0,0\n33,gus,0,0\n", "may not be in seconds"},
		{"frame,id,x,y\n0,gus,0,0\n", `the unit of the column "frame" is not known`},
		{head + "0.1,gus,0,0\n1e6,gus,0,0\n", "t.csv:4: this row is 1e+06 s after the one on line 2"},
		{"time,id,x,y,stance\n0,gus,0,0,prone\n", "t.csv:2: the stance must be walk, crouch or run"},
		{"time,id,x,y,tier\n0,gus,0,0,4\n", `t.csv:2: tier "4" must be`},
		{"time,id,x,y,noise\n0,gus,0,0,-1\n", "t.csv:2: a noise is a radius"},
		{"time,id,x,y,eyes.position.x\n0,gus,0,0,1\n", "t.csv:2: the row has only one of eyes.position.x"},
		{`{"time":0,"id":"gus","x":0,"y":0}` + "\n\n{oops}\n", "t.csv:3: the row is not valid JSON"},
		{`{"time":0,"x":0,"y":0}` + "\n" + `{"time":1,"id":"gus","x":0,"y":0}`, "t.csv:1: there is no id column"},
		{`{"time":0,"id":"gus"}`, "t.csv:1: there is no x column"},
		{head + strings.Repeat("\n", 12_000_000), "t.csv: there are more than the limit of 12000000 lines"},
		{head + strings.Repeat("9", 1<<21), "t.csv:3: the line is longer than the limit"},
	} {
		if _, err := Read("t.csv", []byte(c[0]), yard, Options{}); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.80q gives %v, want %s", c[0], err, c[1])
		}
	}
}

func TestDoubtsAreWarnings(t *testing.T) {
	trace, _ := record(t, "time,id,x,y,facing,eyes.fond,ears.found\n0,zoé,640,320,3.14,1,1\n", Options{})
	for _, want := range []string{"--radians", "--scale", `did you mean "eyes.found"`, "stand where the scene puts them: gus", "ears.found of zoé"} {
		if !strings.Contains(strings.Join(trace.Warnings, "\n"), want) {
			t.Errorf("%q is not in %q", want, trace.Warnings)
		}
	}
}

func TestTwoRunsInOneFileAreDoubted(t *testing.T) {
	first, second := "0,gus,0,0,1\n0.5,gus,1,0,1\n1,gus,2,0,1\n", "0.2,gus,0,7,1\n0.7,gus,1,7,1\n1.2,gus,2,7,1\n"
	for rows, want := range map[string]bool{first + second: true, "1,gus,2,0,1\n0,gus,0,0,1\n0.5,gus,1,0,1\n": false} {
		warnings := strings.Join(must(Read("t.csv", []byte("time,id,x,y,z\n"+rows), yard, Options{})).Warnings, "\n")
		if strings.Contains(warnings, "two runs in one file? It happens to gus on line 5") != want || !strings.Contains(warnings, `--column "y=z"`) {
			t.Errorf("%q gives %q", rows, warnings)
		}
	}
}

func TestJumpsSpawnsAndExits(t *testing.T) {
	text := "time,id,x,y,noise\n2.5,,1,1,5\n0,gus,0,0,3\n6,gus,0,0,\n3,gus,0,0,\n"
	for i := range 41 {
		time, x := float64(i)/10, 20+float64(i)/10
		if i > 10 {
			x += 4 // a teleport, and then a gap
		}
		if i <= 15 || i >= 30 {
			text += fmt.Sprintf("%v,zoé,%v,0,\n", time, x)
		}
		if i >= 20 {
			text += fmt.Sprintf("%v,Goblin.7,-9,%v,\n", time+2, time)
		}
	}
	trace, r := record(t, text, Options{Archetypes: pairsOf("goblin*", "Guard")})
	p := r.NewPlayer()
	for tick, want := range map[int]float64{3: 20.05, 60: 21, 65: 21, 66: 25.1, 90: 25.5, 179: 25.5, 180: 27, 240: 28} {
		if o := at(p, tick, "zoé"); math.Abs(o.At.X-want) > 1e-9 || !o.Present {
			t.Errorf("at tick %d she is at %v, want x = %v", tick, o.At, want)
		}
	}
	got := fmt.Sprint(at(p, 241, "zoé").Present, at(p, 239, "Goblin_7").Present, at(p, 240, "Goblin_7").At, at(p, 360, "Goblin_7").Present,
		at(p, 149, "gus").Alert.Tier, at(p, 156, "gus").Alert.Tier, trace.Objects[2].Teleports, trace.Objects[2].Gaps)
	if want := "false false (-9, 2) true unaware alert 1 1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if diverged, err := replay.Verify(t.Context(), r, replay.Options{}); diverged != nil || err != nil {
		t.Error(diverged, err)
	}
}

// wander returns a log at an uneven rate, of objects that never move in a straight line.
func wander(objects int, seconds, interval float64) (text string, pose func(object int, time float64) geom.Pose) {
	pose = func(object int, time float64) geom.Pose {
		return geom.Pose{At: geom.V(float64(object%8*9), float64(object/8*9)).Add(geom.Dir(time*20 + float64(object*50)).Scale(3)), Facing: geom.Wrap(time * 70)}
	}
	random := rand.New(rand.NewPCG(1, 2))
	out := []byte("time,id,x,y,facing,archetype,tier\n")
	for time := 0.0; time < seconds; time += interval * (0.5 + random.Float64()) {
		for i := range objects {
			p := pose(i, time)
			out = fmt.Appendf(out, "%.4f,o%d,%.4f,%.4f,%.2f,guard,0\n", time, i, p.At.X, p.At.Y, p.Facing)
		}
	}
	return string(out), pose
}

func TestALongTraceIsPackedAndStillFollowed(t *testing.T) {
	text, pose := wander(12, 240, 0.05)
	trace, r := record(t, text, Options{})
	if i, _ := r.Scene().Index("o3"); r.Scene().Objects[i].PackedPath == "" {
		t.Fatal("the path is not packed", trace.Rows)
	}
	p := r.NewPlayer()
	for tick := 0; tick < r.Last(); tick += 97 {
		if got, want := at(p, tick, "o3").Pose, pose(3, ai.Seconds(tick)); got.At.Dist(want.At) > 0.002 || math.Abs(geom.Wrap(got.Facing-want.Facing)) > 0.1 {
			t.Fatalf("at tick %d it is at %v, want %v", tick, got, want)
		}
	}
	scene := must(r.Scene().Set("o3.path", must(scenes.ParseValue("[[0, 1, 2]]"))))
	if i, _ := scene.Index("o3"); len(scene.Objects[i].Path) != 1 || len(must(scene.Bundle().Open(false)).Objects[i].Path) != 1 {
		t.Error("a path must take the place of a packed one")
	}
	if _, err := r.Scene().Set("o3.packed_path", setting.TextValue("BAE")); err == nil {
		t.Error("a damaged path is taken")
	}
}

func TestASimplifiedPathStaysWithinItsTolerance(t *testing.T) {
	text, _ := wander(1, 60, 0.02)
	l := must(readLog("t.csv", text, yard, Options{Scale: 1}))
	r := must(l.route(l.actors[0]))
	for _, tolerance := range []float64{0.5, 40, 900} {
		path := r.points(tolerance)
		for _, p := range r.stretches[0] {
			for path[1][0] < p[0] {
				path = path[1:]
			}
			share := float64(p[0]-path[0][0]) / float64(path[1][0]-path[0][0])
			for k := 1; k < len(p); k++ {
				if off := geom.Lerp(float64(path[0][k]), float64(path[1][k]), share) - float64(p[k]); math.Abs(off) > tolerance+1e-6 {
					t.Fatalf("%v is %v off, with a tolerance of %v", p, off, tolerance)
				}
			}
		}
		if kept := len(r.points(tolerance)); tolerance > 1 && kept > len(r.stretches[0])/4 {
			t.Errorf("a tolerance of %v keeps %d points", tolerance, kept)
		}
	}
}

// A run of the scene stands in for the game. It has the same rules, but logs at its own rate.
func TestCompareFindsOnlyRealDisagreements(t *testing.T) {
	scene := must(yard.Set("zoé.health", setting.TextValue("unlimited")))
	for _, every := range []int{1, 4, 15} {
		game, text := sandbox.New(scene, sandbox.Options{}), "time,id,x,y,facing,tier,eyes.found,eyes.target,eyes.distance,eyes.position\n"
		for ; game.Tick() <= 480; game.Step() {
			if f := game.Frame(); f.Tick()%every == 0 {
				gus, _ := f.Find("gus")
				thief, _ := f.Find("zoé")
				seen := "false,none,0,"
				if s := gus.Senses.Sensors[0].Signals; len(s) > 0 {
					seen = fmt.Sprintf("true,ZOÉ,%.3f,\"%v\"", s[0].Distance, s[0].Point)
				}
				text += fmt.Sprintf("%.3f,gus,%f,%f,%f,%v,%s\n%.3[1]f,zoé,%[7]f,%[8]f\n", f.Time(), gus.At.X, gus.At.Y, gus.Facing, gus.Alert.Tier, seen, thief.At.X, thief.At.Y)
			}
		}
		_, r := record(t, text, Options{})
		if found := must(Compare(t.Context(), r, DefaultTolerance())); len(found) > 0 || len(r.Logged()) != 5 {
			t.Errorf("logged every %d ticks, %d series give %v", every, len(r.Logged()), found)
		}
		blind := must(r.Fork(t.Context(), replay.Change{Set: setting.Map[setting.Value]{{Name: "gus.sensors.eyes.range", Value: setting.NumberValue(0.1)}}, Pinned: true}, replay.Options{}))
		sighted := r.Logged()[1]
		first := sighted.Ticks[slices.IndexFunc(sighted.Values, func(v setting.Value) bool { return v.Bool })]
		found := must(Compare(t.Context(), blind, DefaultTolerance()))
		if len(found) != 3 || found[0].Tick != first || !strings.HasSuffix(found[0].String(), "gus eyes.found: the game logged true, and Sightline has false") {
			t.Errorf("a blind guard gives %v, want the first at tick %d", found, first)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(walk))
	f.Add(must(os.ReadFile("testdata/walk.jsonl")))
	f.Add([]byte("t;id;x;y;archetype;eyes.position\n0:01,5;a;1 000,5;2;guard;(1 2)\n"))
	f.Fuzz(func(t *testing.T, raw []byte) {
		trace, err := Read("t.csv", raw, yard, Options{})
		if err != nil && !strings.HasPrefix(err.Error(), "t.csv:") {
			t.Errorf("the error does not name a place: %v", err)
		}
		if err == nil && trace.Duration < 5 {
			record(t, string(raw), Options{})
		}
	})
}
