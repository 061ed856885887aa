package exporter

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"sightline/scenes"
	"sightline/scenes/export"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/samples"
)

// Marks are texts one of which is near the start of every export.
var Marks = []string{`"sightline_export"`, "kind,name,setting,value,unit"}

// VariantFile returns where a variant's export goes, beside that of the scene as it is written.
func VariantFile(path, variant string) string {
	ext := filepath.Ext(path)
	return strings.TrimSuffix(path, ext) + "." + url.PathEscape(variant) + ext
}

// write exports a scene, and returns the names of the files.
func write(ctx context.Context, scene *scenes.Scene, how desk.Export) (names []string, err error) {
	variants, paths := []string{how.Variant}, []string{how.Path}
	if how.Variant == scenes.AllVariants {
		variants[0] = ""
	}
	if how.Variant == scenes.AllVariants && scene.AppliedVariant == "" {
		for _, name := range scene.Variants.Names() {
			variants, paths = append(variants, name), append(paths, VariantFile(how.Path, name))
		}
	}
	for _, path := range paths {
		if holdsOtherWork(path) {
			return nil, fmt.Errorf("%s is not an export, so it is left as it is; choose another name", filepath.Base(path))
		}
	}
	for i, variant := range variants {
		varied, err := scene.WithVariant(variant)
		if err != nil {
			return nil, err
		}
		if err := writeOne(ctx, varied, how, paths[i]); err != nil {
			return nil, err
		}
		names = append(names, filepath.Base(paths[i]))
	}
	return names, nil
}

func writeOne(ctx context.Context, scene *scenes.Scene, how desk.Export, path string) (err error) {
	const samplesEach = 16
	options := export.Options{Engine: how.Engine, Scale: how.Scale}
	if options.Samples, options.Bodies, err = samples.Take(ctx, scene, samplesEach); err != nil {
		return err
	}
	document, err := export.New(scene, options)
	if err != nil {
		return err
	}
	if strings.EqualFold(filepath.Ext(path), ".csv") {
		return desk.WriteFile(path, document.WriteCSV)
	}
	return desk.WriteFile(path, document.WriteJSON)
}

// holdsOtherWork reports whether a file has something in it that is not an export.
func holdsOtherWork(path string) bool {
	const enough = 1024
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, enough)) // what can't be read has no mark
	for _, mark := range Marks {
		if bytes.Contains(start, []byte(mark)) {
			return false
		}
	}
	return true
}
