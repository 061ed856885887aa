package cli

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"sightline/ai/setting"
	"sightline/internal/promise"
	"sightline/sandbox"
	"sightline/sandbox/analysis"
	"sightline/sandbox/explain"
	"sightline/sandbox/replay"
	"sightline/scenes/export"
	"sightline/ui/cli/internal/report"
)

// grammar lists what a command line may hold, and what it may leave out.
func grammar(node *kong.Node) (lines []string) {
	var required []string
	for _, flag := range node.Flags {
		name := node.FullPath() + " --" + flag.Name
		lines = append(lines, name+" "+takes(flag.Value))
		for _, alias := range flag.Aliases {
			lines = append(lines, node.FullPath()+" --"+alias+" "+takes(flag.Value))
		}
		if flag.Short != 0 {
			lines = append(lines, fmt.Sprintf("%s is -%c", name, flag.Short))
		}
		if flag.HasDefault {
			lines = append(lines, name+" defaults to "+flag.Default)
		}
		if flag.Required {
			required = append(required, "--"+flag.Name)
		}
	}
	for i, argument := range node.Positional {
		name := fmt.Sprint("argument ", i+1)
		lines = append(lines, node.FullPath()+" "+name+" "+takes(argument))
		if argument.Required {
			required = append(required, name)
		}
	}
	slices.Sort(required)
	lines = append(lines, fmt.Sprint(node.FullPath(), " needs ", required))
	for _, child := range node.Children {
		lines = append(lines, grammar(child)...)
	}
	return lines
}

func takes(v *kong.Value) string {
	switch {
	case v.IsBool():
		return "is a switch"
	case v.Target.Kind() == reflect.Slice:
		return "takes values"
	}
	return "takes a value"
}

func grammarOf[T any](t *testing.T) []string {
	parser, err := kong.New(new(T), kong.Name("sightline"))
	if err != nil {
		t.Fatal(err)
	}
	return grammar(parser.Model.Node)
}

func TestReleasedCommandsAndFlagsRemain(t *testing.T) {
	promise.Keep(t, "testdata/released/commands.txt", grammarOf[commands](t))
}

func TestTheGrammarShowsOnlyWhatBreaksACommandLine(t *testing.T) {
	type flags struct {
		Out string `short:"o"`
	}
	type released struct {
		Cut flags `cmd:""`
	}
	type grown struct {
		Cut struct {
			flags `embed:""`
			More  string `arg:"" optional:""`
			JSON  bool
		} `cmd:""`
		Trim flags `cmd:""`
	}
	type renamed struct {
		Trim flags `cmd:""`
	}
	type noShort struct {
		Cut struct{ Out string } `cmd:""`
	}
	type aSwitch struct {
		Cut struct {
			Out bool `short:"o"`
		} `cmd:""`
	}
	type demanding struct {
		Cut struct {
			flags `embed:""`
			From  string `required:""`
		} `cmd:""`
	}
	lost := func(now []string) []string {
		return slices.DeleteFunc(grammarOf[released](t), func(line string) bool { return slices.Contains(now, line) })
	}
	if lines := lost(grammarOf[grown](t)); len(lines) > 0 {
		t.Errorf("additions lose %q", lines)
	}
	for i, now := range [][]string{grammarOf[renamed](t), grammarOf[noShort](t), grammarOf[aSwitch](t), grammarOf[demanding](t)} {
		if len(lost(now)) == 0 {
			t.Errorf("break %d is not seen", i)
		}
	}
}

// The types show the fields that are printed only now and then.
func TestReleasedJSONTypesRemain(t *testing.T) {
	promise.Keep(t, "testdata/released/json-types.txt", slices.Concat(
		promise.Fields[sandbox.Event]("run"),
		promise.Fields[report.State]("inspect"),
		promise.Fields[explain.Explanation]("explain"),
		promise.Fields[verdict]("verify"),
		promise.Fields[replay.Comparison]("diff"),
		promise.Fields[setting.Problems]("validate"),
		promise.Fields[mapSummary]("coverage"),
		promise.Fields[analysis.Spot]("spot"),
		promise.Fields[analysis.Route]("route"),
		promise.Fields[analysis.Table]("sweep"),
		promise.Fields[analysis.Solution]("solve"),
		promise.Fields[levelReport]("import-level"),
		promise.Fields[traceReport]("import-trace"),
		promise.Fields[export.Sample]("export.samples[]"),
		promise.Fields[export.Conventions]("export.conventions"),
	))
}

// What the commands really print shows that they still print those types, and shows the fields that no type has.
func TestReleasedJSONOutputsRemain(t *testing.T) {
	baseline, err := filepath.Abs("testdata/released/json-printed.txt")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"a.yaml": `sightline: 1
duration: 4
archetypes:
  guard: {team: guards, speed: 1, leash: 20, shout: 5, sensors: {eyes: {type: optical, range: 10, interval: 0.05}}}
objects:
  - {id: gus, archetype: guard, sensors: {ears: auditory, ray: ray, arc: arc, sphere: sphere}}
  - {id: wall, at: [0, 5], colliders: [{id: top, shape: {box: [2, 1]}}], layer: wall}
  - {id: thief, shape: {circle: 0.4}, layer: character, team: thieves, path: [[0, 12, 0], [4, 2, 0]]}
expect: [{object: gus, reaches: alert, to: 3}]
`,
		"bad.yaml": "sightline: 1\nobjects: [{id: gus, sped: 1}]\n",
		"log.csv":  "time,id,x,y,tier\n0,gus,0,0,combat\n2,gus,0,0,combat\n",
		"map.tmj": `{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1}],
			"layers": [{"type": "tilelayer", "name": "Walls", "data": [1, 1]}]}`,
	} {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var now []string
	for _, line := range []string{
		"run: run a.yaml --record a.slr --json",
		"inspect: inspect a.slr --at 3 --object gus,thief,wall --json",
		"explain: explain a.slr --agent gus --target thief --at 3 --json",
		"verify: verify a.slr --json",
		"diff: diff a.slr --set gus.sensors.eyes.range=1 --json",
		"validate: validate bad.yaml --json",
		"coverage: coverage a.yaml --at 0 --cell 2 --json",
		"spot: coverage a.yaml --spot -2,0 --for 1 --json",
		"route: route a.yaml --from -9,0 --to -8,0 --within 2 --json",
		"sweep: sweep a.yaml --vary gus.sensors.eyes.range=9,10 --phases 1 --json",
		"solve: solve a.yaml --vary gus.sensors.eyes.range=1..12 --json",
		"import-level: import map.tmj -o map.yaml --json",
		"import-trace: import log.csv --onto a.yaml -o log.slr --json",
		"export: export a.yaml --engine godot",
	} {
		name, command, _ := strings.Cut(line, ": ")
		var stdout, stderr bytes.Buffer
		execute(t.Context(), strings.Fields(command), &stdout, &stderr)
		fields, err := promise.Printed(name, stdout.String())
		if err != nil || len(fields) == 0 {
			t.Errorf("%s printed no JSON: %v\n%s", command, err, &stderr)
		}
		now = append(now, fields...)
	}
	promise.Keep(t, baseline, now)
}
