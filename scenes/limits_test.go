package scenes

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
)

func listOf(n int, item func(i int) setting.Value) setting.Value {
	list := make([]setting.Value, n)
	for i := range list {
		list[i] = item(i)
	}
	return setting.ListValue(list...)
}

func mapOfNames(n int, item func(i int) setting.Value) setting.Value {
	entries := make([]setting.Entry, n)
	for i := range entries {
		entries[i] = setting.Entry{Key: "n" + strconv.Itoa(i), Value: item(i)}
	}
	return setting.MapValue(entries...)
}

func TestLimits(t *testing.T) {
	same := func(text string) func(int) setting.Value {
		v := yamlValue(t, text)
		return func(int) setting.Value { return v }
	}
	line := func(n int) setting.Value {
		return listOf(n, func(i int) setting.Value { return setting.VecValue(geom.V(float64(i), 0)) })
	}
	chain := func(step int) setting.Value {
		return mapOfNames(MaxArchetypeDepth+1, func(i int) setting.Value {
			if i+step < 0 || i+step > MaxArchetypeDepth {
				return setting.MapValue()
			}
			return yamlValue(t, "{extend: n"+strconv.Itoa(i+step)+"}")
		})
	}
	for _, c := range []struct {
		want, path string
		value      setting.Value
	}{
		{"200000 objects", "objects", listOf(maxObjects+1, same("{}"))},
		{"64 layers", "layers", listOf(maxLayers+1, func(i int) setting.Value { return setting.NumberValue(float64(i)) })},
		{"10000 lights", "lights", listOf(maxLights+1, same("{}"))},
		{"10000 archetypes", "archetypes", mapOfNames(maxArchetypes+1, same("{}"))},
		{"100 archetypes in a chain", "archetypes", chain(1)},
		{"100 archetypes in a chain", "archetypes", chain(-1)},
		{"64 sensors", "archetypes.a.sensors", mapOfNames(maxSensors+1, same("ray"))},
		{"256 keys", "archetypes.a.keys", mapOfNames(MaxKeys+1, same("bool"))},
		{"the limit is 10000", "archetypes.a.shape.polyline", line(setting.MaxVertices + 1)},
		{"8000000 vertices", "archetypes.a.shape.polyline", line(setting.MaxVertices)},
		{"2000000 colliders", "archetypes.a.colliders", listOf(3000, same("{shape: {circle: 1}}"))},
		{"4000000 values copied", "archetypes.a.patrol", line(maxInherited / 3 / 50)},
		{"stopped after 1000 problems", "objects", listOf(5000, func(i int) setting.Value { return yamlValue(t, fmt.Sprintf("{speed: -%d}", i+1)) })},
	} {
		source := yamlValue(t, "{sightline: 1, archetypes: {a: {}}}").With([]string{"objects"}, listOf(1000, same("{archetype: a, patrol: {wait: 1}}")))
		if _, err := Resolve(source.With(strings.Split(c.path, "."), c.value), Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %.200v; want %s", c.path, err, c.want)
		}
	}
}

// manyObjects has n agents and n/10 walls. With varied, each agent has a range of its own.
func manyObjects(b *testing.B, n int, varied bool) setting.Value {
	source := mustResolve(b, barracks).Source()
	agent, wall := yamlValue(b, "{archetype: guard}"), yamlValue(b, "{shape: {box: [1, 1]}, layer: wall}")
	return source.With([]string{"objects"}, listOf(n+n/10, func(i int) setting.Value {
		v := wall
		if i < n {
			v = agent
		}
		if i < n && varied {
			v = v.With([]string{"sensors", "eyes", "range"}, setting.NumberValue(5+float64(i)/1e4))
		}
		return v.With([]string{"id"}, setting.TextValue("o"+strconv.Itoa(i))).With([]string{"at"}, setting.VecValue(geom.V(float64(i%250*4), float64(i/250*4))))
	}))
}

func BenchmarkResolve(b *testing.B) {
	for _, n := range []int{5000, 50_000} {
		for _, varied := range []bool{false, true} {
			b.Run(fmt.Sprintf("agents=%d/varied=%v", n, varied), func(b *testing.B) {
				source := manyObjects(b, n, varied)
				b.ReportAllocs()
				for b.Loop() {
					if _, err := Resolve(source, Options{}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func BenchmarkSet(b *testing.B) {
	for _, n := range []int{50, 50_000} {
		for _, path := range []string{"o7.speed", "o7.sensors.eyes.range", "guard.sensors.eyes.range"} {
			b.Run(fmt.Sprintf("agents=%d/%s", n, path), func(b *testing.B) {
				s, err := Resolve(manyObjects(b, n, false), Options{})
				for err == nil && b.Loop() {
					_, err = s.Set(path, setting.NumberValue(3))
				}
				if err != nil {
					b.Fatal(err)
				}
			})
		}
	}
}
