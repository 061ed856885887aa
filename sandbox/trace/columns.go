package trace

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"sightline/ai/blackboard"
	"sightline/ai/setting"
	"sightline/sandbox/trace/internal/table"
	"sightline/scenes"
)

// role is what a column holds.
type role uint8

const (
	timeRole role = iota
	idRole
	xRole
	yRole
	placeRole // x and y in one cell
	facingRole
	stanceRole
	noiseRole
	archetypeRole
	// The roles from here to markRole are changes, and a tick makes those of one row in this order.
	presentRole
	healthRole
	returningRole
	openRole
	onRole
	commandRole
	logRole
	drawRole
	markRole
	pausedRole
	// Several columns may have one of the roles from here on.
	loggedRole
	propertyRole
	noRole
)

const tierName = "tier"

// spellings lists the headers that each role goes by, the best first.
var spellings = [...][]string{
	timeRole:      {"time", "t", "timestamp", "seconds", "ms", "tick", "frame"},
	idRole:        {"id", "name", "object", "entity", "actor"},
	xRole:         {"x", "position.x", "pos.x", "position_x", "pos_x"},
	yRole:         {"y", "position.y", "pos.y", "position_y", "pos_y"},
	placeRole:     {"position", "pos"},
	facingRole:    {"facing", "angle", "rotation", "flip_h", "flip_x", "flipx"},
	stanceRole:    {"stance"},
	noiseRole:     {"noise", "noise_radius"},
	archetypeRole: {"archetype"},
	presentRole:   {"present"},
	healthRole:    {"health", "hp"},
	returningRole: {"returning"},
	openRole:      {"open"},
	onRole:        {"on"},
	commandRole:   {"command"},
	logRole:       {"log"},
	drawRole:      {"draw"},
	markRole:      {"mark"},
	pausedRole:    {"paused"},
}

// column is one header and its meaning.
type column struct {
	header string
	unit   string // that the header states, as in "time (ms)"
	role   role
	// For loggedRole: tier or SENSOR.OUTPUT, then .x or .y if the column is half of a vector. For propertyRole: its name.
	name, axis string
	kind       blackboard.Type
	rank       int // among the headers that could fill its role; the least wins
}

// columns gives headers their meanings.
type columns struct {
	given  setting.Map[string] // Options.Columns
	mapped setting.Map[string] // the same, with the header in place of a column's number
	// byRow is for a link, whose rows share no header: each may fill a role from any column that has it.
	byRow    bool
	side     bool // the scene is a side view, where a flipped sprite gives a facing
	outputs  setting.Map[blackboard.Type]
	byHeader map[string]*column
	ordered  []*column
	roles    [loggedRole]*column
}

// fold makes two ways of typing a name equal.
func fold(name string) string { return norm.NFC.String(strings.ToLower(strings.TrimSpace(name))) }

var unitSuffix = regexp.MustCompile(`^(.+?)(?:\s*[(\[]\s*(\S+?)\s*[)\]]|[_ ](s|sec|ms|msec|us|usec|m|cm|mm|px|deg|rad))$`)

func splitUnit(header string) (name, unit string) {
	name = fold(header)
	if m := unitSuffix.FindStringSubmatch(name); m != nil {
		name, unit = m[1], m[2]+m[3]
	}
	return strings.NewReplacer(" ", "_", "-", "_").Replace(name), unit
}

func newColumns(scene *scenes.Scene, mapped setting.Map[string]) (*columns, error) {
	c := &columns{side: scene.View == scenes.SideView, outputs: setting.Map[blackboard.Type]{{Name: tierName, Value: blackboard.String}}}
	objects, seen := slices.Clone(scene.Objects), map[string]bool{}
	for _, name := range scene.Archetypes() {
		archetype, _ := scene.Archetype(name)
		objects = append(objects, archetype)
	}
	for _, o := range objects {
		for i := range o.Sensors {
			for _, out := range o.Rig.Sensors[i].Kind.Outputs {
				if name := o.Sensors[i].Name + "." + out.Name; !seen[name] {
					seen[name], c.outputs = true, append(c.outputs, setting.Named[blackboard.Type]{Name: name, Value: out.Type})
				}
			}
		}
	}
	for _, entry := range mapped {
		if c.meaning(entry.Name).role == noRole {
			return nil, fmt.Errorf("--column %s=%s: a trace has no column called %s%s", entry.Name, entry.Value, entry.Name, setting.Suggest(entry.Name, c.names()))
		}
	}
	c.given, c.mapped, c.byHeader = mapped, mapped, map[string]*column{}
	return c, nil
}

// names lists the columns that a trace may have.
func (c *columns) names() []string {
	known := c.outputs.Names()
	for _, names := range spellings {
		known = append(known, names[0])
	}
	return known
}

// meaning returns what a name stands for, whatever other columns there are.
func (c *columns) meaning(header string) column {
	if name := table.PropertyName(header); name != "" {
		return column{role: propertyRole, name: name}
	}
	folded := fold(header)
	for _, out := range c.outputs {
		if axis, ok := strings.CutPrefix(folded, fold(out.Name)); ok && (axis == "" || out.Value == blackboard.Vector && (axis == ".x" || axis == ".y")) {
			return column{role: loggedRole, name: out.Name, axis: axis, kind: out.Value}
		}
	}
	name, _ := splitUnit(header)
	for r, names := range spellings {
		if slices.Contains(names, name) && (c.side || !strings.HasPrefix(name, "flip")) && (!c.byRow || role(r) != timeRole || folded == "time") {
			return column{role: role(r)}
		}
	}
	return column{role: noRole}
}

// rank orders the headers that could fill one role. The least wins.
func (c *columns) rank(col *column) int {
	if slices.ContainsFunc(c.mapped, func(e setting.Named[string]) bool { return fold(e.Value) == fold(col.header) }) {
		return -1
	}
	if col.role >= loggedRole {
		return 0
	}
	return slices.Index(spellings[col.role], col.plainName())
}

// bind gives a new header its meaning. Its error is that another has the same.
func (c *columns) bind(header string) (*column, error) {
	name := header
	for _, entry := range c.mapped {
		if fold(entry.Value) == fold(header) {
			name = entry.Name
		}
	}
	col := new(c.meaning(name))
	col.header = header
	col.rank = c.rank(col)
	if col.role < loggedRole {
		_, col.unit = splitUnit(header)
	}
	for _, other := range c.ordered {
		if c.byRow || col.role == noRole || other.role != col.role || other.name != col.name || other.axis != col.axis {
			continue
		}
		switch cmp.Compare(col.rank, other.rank) {
		case 0:
			return nil, fmt.Errorf("the columns %q and %q are for the same thing; rename one", other.header, header)
		case 1:
			col.role = noRole
		default:
			other.role = noRole
		}
	}
	c.byHeader[header], c.ordered = col, append(c.ordered, col)
	if col.role < loggedRole && !c.byRow {
		c.roles[col.role] = col
	}
	return col, nil
}

// find returns the column of a header, which is bound if it is new.
func (c *columns) find(header string) (*column, error) {
	if col := c.byHeader[header]; col != nil {
		return col, nil
	}
	if len(c.ordered) == table.MaxColumns {
		return nil, fmt.Errorf("there are more than the limit of %d columns", table.MaxColumns)
	}
	return c.bind(header)
}

// number returns the place, from 1, of a column that is given by its number, and otherwise 0.
func number(header string) int {
	n, _ := strconv.Atoi(header) // which is 0 for a word
	return max(n, 0)
}

// unheaded returns how many columns a file has if some fields are its first row, with no header above, or else 0.
// They are if the options give the time by number, and there is a time in that place or a number in a coordinate's.
func (c *columns) unheaded(fields []string) (width int) {
	timed, numeric := false, false
	for _, entry := range c.given {
		n, of := number(entry.Value), c.meaning(entry.Name).role
		width = max(width, n, len(fields))
		if n > 0 && n <= len(fields) && (of == timeRole || of == xRole || of == yRole) {
			timed, numeric = timed || of == timeRole, numeric || isTime(fields[n-1])
		}
	}
	if !timed || !numeric || len(fields) < 3 {
		return 0
	}
	return width
}

// accept takes some headers as the table's, or says why they are not.
func (c *columns) accept(headers []string) error {
	c.byHeader, c.ordered, c.roles = map[string]*column{}, nil, [loggedRole]*column{}
	c.mapped = slices.Clone(c.given)
	for i, entry := range c.mapped {
		if n := number(entry.Value); n > 0 && n <= len(headers) && !slices.Contains(headers, entry.Value) {
			headers[n-1] = cmp.Or(headers[n-1], entry.Value)
			c.mapped[i].Value = headers[n-1]
		}
	}
	for _, header := range headers {
		if _, err := c.bind(header); err != nil {
			return err
		}
	}
	if c.byHeader["sightline_link"] != nil {
		return errors.New("a greeting must be the file's first line, and the file must have one row a line, in no list")
	}
	needed := []role{timeRole, idRole, xRole, yRole}
	if place := c.roles[placeRole]; place != nil && c.roles[xRole] == nil && c.roles[yRole] == nil {
		needed = needed[:2]
	} else if place != nil {
		place.role, c.roles[placeRole] = noRole, nil
	}
	// In JSON, the first row may be one that places nothing, such as a door's.
	changes := slices.ContainsFunc(c.ordered, func(col *column) bool { return col.role >= presentRole && col.role != loggedRole && col.role != noRole })
	if changes && c.roles[xRole] == nil && c.roles[yRole] == nil && c.unmatched() == nil && len(c.unused()) == 0 {
		needed = needed[:1]
	}
	for _, r := range needed {
		if name := spellings[r][0]; c.roles[r] == nil {
			if err := c.unmatched(); err != nil {
				return err
			}
			return fmt.Errorf("there is no %s column among %.200q; a trace starts with a header that has time, id, x and y, "+
				"or else name the column with --column %s=HEADER, or by its number from 1, as a file with no header needs",
				name, strings.Join(headers, ", "), name)
		}
	}
	return nil
}

// resembles reports whether the headers have a coordinate, or an id and a time, as no title would.
func (c *columns) resembles() bool {
	return c.byHeader["sightline_link"] != nil || c.roles[xRole] != nil || c.roles[yRole] != nil ||
		c.roles[placeRole] != nil || c.roles[idRole] != nil && c.roles[timeRole] != nil
}

// unmatched reports a header that the options name and the file lacks.
func (c *columns) unmatched() error {
	var headers []string
	for _, col := range c.ordered {
		headers = append(headers, col.header)
	}
	for _, entry := range c.mapped {
		if !slices.ContainsFunc(headers, func(h string) bool { return fold(h) == fold(entry.Value) }) {
			return fmt.Errorf("--column %s=%s: the file has no column %q%s", entry.Name, entry.Value, entry.Value, setting.Suggest(entry.Value, headers))
		}
	}
	return nil
}

// likely gives the role that a header may have, where only the user can say.
var likely = map[string]string{"z": "y", "position.z": "y", "pos.z": "y", "position_z": "y", "pos_z": "y", "yaw": "facing", "heading": "facing"}

func (col *column) plainName() string {
	name, _ := splitUnit(col.header)
	return name
}

// unused describes the columns that mean nothing here.
func (c *columns) unused() (names []string) {
	for _, col := range c.ordered {
		if col.role == noRole && col.header != "" {
			hint := ""
			if role := likely[col.plainName()]; role != "" {
				hint = fmt.Sprintf(" (to read it as %s, give --column %q)", role, role+"="+col.header)
			} else if strings.Contains(col.header, ".") {
				hint = setting.Suggest(col.header, c.outputs.Names())
			}
			names = append(names, fmt.Sprintf("%.60q%s", col.header, hint))
		}
	}
	return names
}
