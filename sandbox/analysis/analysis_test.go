package analysis_test

import (
	"strings"
	"testing"

	"sightline/scenes"
)

// must fails the test, by a panic, on an error that it does not expect.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func shipped(t testing.TB, name string) *scenes.Scene {
	t.Helper()
	return must(must(scenes.OpenShipped(name)).Resolve())
}

func document(text string) *scenes.Document {
	return must(scenes.ParseDocument("test.yaml", []byte("sightline: 1\n"+text)))
}

// load resolves a scene's text and applies changes, each PATH=VALUE.
func load(text string, changes ...string) *scenes.Scene {
	return with(must(document(text).Resolve()), changes...)
}

func with(scene *scenes.Scene, changes ...string) *scenes.Scene {
	for _, change := range changes {
		path, value, _ := strings.Cut(change, "=")
		scene = must(scene.Set(path, must(scenes.ParseValue(value))))
	}
	return scene
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("the error is %v, want one with %q", err, part)
	}
}
