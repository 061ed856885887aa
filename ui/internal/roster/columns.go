package roster

import (
	"errors"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/scenes"
)

// DefaultColumns returns the settings that are tuned most, with the reach of each sensor that the scene has.
func DefaultColumns(scene *scenes.Scene) []string {
	columns := []string{"archetype", "team", "speed", "health", "alert.time_to_detect"}
	for _, column := range AllColumns(scene) {
		steps := strings.Split(column, ".")
		if len(steps) == 3 && steps[0] == "sensors" && slices.Contains([]string{"range", "fov", "radius", "length"}, steps[2]) {
			columns = append(columns, column)
		}
	}
	return columns
}

// AllColumns returns each setting of the scene's agents that is not a group of others.
func AllColumns(scene *scenes.Scene) (columns []string) {
	listed := map[string]bool{"id": true}
	var add func(path string, d *setting.Decl)
	add = func(path string, d *setting.Decl) {
		for _, f := range d.Fields {
			if f.Kind == setting.KindGroup {
				add(path+f.Name+".", f)
			} else if !listed[path+f.Name] {
				listed[path+f.Name] = true
				columns = append(columns, path+f.Name)
			}
		}
	}
	for _, id := range examples(scene) {
		if found, err := scene.Lookup(".objects." + id); err == nil {
			add("", found.Decl)
		}
	}
	return columns
}

// examples returns one agent for each set of sensors and properties, which is all that their settings differ by.
// Triggers come last, and so do the columns that only they have.
func examples(scene *scenes.Scene) (ids []string) {
	var triggers []string
	seen := map[string]bool{}
	for _, o := range scene.Objects {
		if !o.IsAgent() {
			continue
		}
		names := o.Properties.Names()
		for _, sensor := range o.Sensors {
			kind, _ := sensor.Value.Get("type")
			file, _ := sensor.Value.Get("file")
			names = append(names, sensor.Name, kind.Text, file.Text)
		}
		key := strings.Join(names, "\n")
		if seen[key] {
			continue
		}
		seen[key] = true
		if IsTrigger(o) {
			triggers = append(triggers, o.ID)
		} else {
			ids = append(ids, o.ID)
		}
	}
	return append(ids, triggers...)
}

// checkColumn refuses a column that no object can have.
func checkColumn(scene *scenes.Scene, column string) error {
	var first error
	if column == "" {
		return errors.New("the column has no heading")
	}
	for _, id := range examples(scene) {
		_, err := lookUp(scene, id, column)
		if err == nil {
			return nil
		} else if first == nil {
			first = err
		}
	}
	for _, o := range scene.Objects { // an item of a list may be one object's alone
		if _, err := lookUp(scene, o.ID, column); err == nil || first == nil {
			return nil
		}
	}
	if near := setting.Suggest(column, AllColumns(scene)); near != "" {
		return errors.New("no agent has the setting " + column + near)
	}
	return errors.New("no agent has the setting " + column)
}
